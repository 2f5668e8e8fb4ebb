package safebrowsing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCanonicalize(t *testing.T) {
	for target, want := range map[string]string{
		"https://A.Test":                    "a.test/",
		"  a.test  ":                        "a.test/",
		"http://u:p@a.test:8080?q":          "a.test/?q",
		"http://..a...test../":              "a.test/",
		"http://%61.%2574est/":              "a.test/",
		"http://good.test%2F@a.test/":       "a.test/",
		"http://bücher.test/ü":              "xn--bcher-kva.test/%C3%BC",
		"http://\x02\x90 A%23.test/":        "%02%90%20a%23.test/",
		"http://a.test/x\ty\r\nz%0a":        "a.test/xyz%0A",
		"http://a.test/x%23y#z#w":           "a.test/x%23y",
		"http://a.test/%25252541":           "a.test/A",
		"http://a.test/%25%34%31%%2":        "a.test/A%25%252",
		"http://a.test/%7e%7f%20":           "a.test/~%7F%20",
		"http://a.test//x/./y/../z//":       "a.test/x/z/",
		"http://a.test/x/y/%2e%2e":          "a.test/x/",
		"http://a.test/../..":               "a.test/",
		"http://a.test/X?":                  "a.test/X?",
		"http://a.test/x?y//../%41?z":       "a.test/x?y//../A?z",
		"http://3221225985/":                "192.0.2.1/",
		"http://0xC0.0.01001../":            "192.0.2.1/",
		"http://[2001:0DB8:0:0::0001]:443/": "[2001:db8::1]/",
		"http://[::ffff:c000:201]/":         "192.0.2.1/",
		"http://[64:ff9b::192.0.2.1]/":      "192.0.2.1/",
	} {
		u := canonicalize(target)
		assert.Equal(t, want, u.host+u.path+u.query, "%q", target)
	}
}

func TestExpressions(t *testing.T) {
	for target, want := range map[string]string{
		"http://a.test/":             "a.test/",
		"http://w.a.test/x/y?q":      "w.a.test/x/y?q w.a.test/x/y w.a.test/x/ w.a.test/ a.test/x/y?q a.test/x/y a.test/x/ a.test/",
		"http://a.test/1/2/3/4/5/":   "a.test/1/2/3/4/5/ a.test/ a.test/1/ a.test/1/2/ a.test/1/2/3/",
		"http://6.5.4.3.2.a.test/":   "6.5.4.3.2.a.test/ 4.3.2.a.test/ 3.2.a.test/ 2.a.test/ a.test/",
		"http://w.example.co.uk/":    "w.example.co.uk/ example.co.uk/",
		"http://example.github.io/":  "example.github.io/ github.io/",
		"http://192.0.2.1/x/":        "192.0.2.1/x/ 192.0.2.1/",
		"http://[2001:db8::1]:8080/": "[2001:db8::1]/",
	} {
		assert.ElementsMatch(t, strings.Fields(want), canonicalize(target).expressions(), target)
	}
}

func FuzzExpressions(f *testing.F) {
	for _, seed := range []string{"", "http://", "http://[/%", "https://a.b.c.d.e.f.test/1/2/3/4/5?%2525"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, target string) {
		expressions := canonicalize(target).expressions()
		require.NotEmpty(t, expressions)
		require.LessOrEqual(t, len(expressions), 30)
		for _, expression := range expressions {
			require.False(t, strings.ContainsFunc(expression, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' }))
		}
	})
}
