package blocklist

import (
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func mustParse(t *testing.T, text string) *list {
	t.Helper()
	l, err := parse(t.Context(), strings.NewReader(text))
	require.NoError(t, err, text)
	return l
}

func TestLinesThatBlock(t *testing.T) {
	for want, lines := range map[string][]string{
		"a.test": {
			"a.test", " \tA.Test. ", "*.a.test", ".a.test", `"a.test",`, "a.test/", "a.test:8080", "\ufeffa.test",
			"a.test # b.test", "a.test ## b.test", "a.test#why", "a.test ! why", "a.test\u00a0",
			"HTTPS://u:p@A.test:8443/x,y?to=http://b.test/$#?z", "http://a.test?b.test",
			"0.0.0.0 a.test", "127.0.0.1\ta.test localhost # b.test", ":: a.test", "192.0.2.1 a.test",
			"||a.test^", "||a.test", "||a.test^|", "||*.a.test^", "||a.test^$important", "||a.test^$all",
			"||a.test^$document,popup", "||a.test^ ! why",
		},
		"a.test b.test":         {"0.0.0.0 a.test b.test", "a.test, b.test", "a.test;b.test", "http://a.test/ http://b.test/"},
		"xn--bcher-kva.test":    {"BÜCHER.test", "xn--bcher-kva.test", "||bücher.test^", "https://bücher。test/"},
		"xn--fa-hia.test":       {"faß.test"},
		"_x.r3--a.test":         {"_x.r3--a.test"},
		"zip":                   {"*.zip", ".zip", "||zip^"},
		"192.0.2.1":             {"192.0.2.1", "::ffff:192.0.2.1", "||192.0.2.1^", "http://192.0.2.1:81/x"},
		"192.0.2.1 2001:db8::1": {"192.0.2.1 2001:DB8:0::1", "192.0.2.1,[2001:db8::1]:80"},
	} {
		for _, line := range lines {
			got := slices.Sorted(mustParse(t, line).blocked.names.all())
			assert.Equal(t, want, strings.Join(got, " "), line)
		}
	}
}

func TestLinesThatBlockNothing(t *testing.T) {
	for _, line := range []string{
		"", ",,", "# a.test", "! a.test", "; a.test", "// a.test", "[Adblock Plus 2.0]",
		"127.0.0.1 localhost", "127.0.0.1 localhost.localdomain", "::1 ip6-localhost", "fe80::1%lo0 localhost",
		"255.255.255.255 broadcasthost", "0.0.0.0 0.0.0.0",
		"@@||a.test^", "a.test##.ad", "a.test,b.test#@#.ad", "a.test#?#p", "a.test#$#p{}", "a.test#%#x", "##.ad",
		"a.test$$script", "||a.test/ads", "||a.test^*/ads", "||a.*.test^", "||ads.", "||ads", "|http://a.test/x", "/a.test/",
		"||a.test^$third-party", "||a.test^$script", "||a.test^$badfilter", "||a.test^$doc,domain=b.test",
		"||a.test^$removeparam=x", "||a.test^$~document", "*$domain=a.test",
	} {
		assert.Zero(t, mustParse(t, line).blocked.count, line)
	}
}

func TestExceptionsOutrankBlocks(t *testing.T) {
	l := mustParse(t, "||a.test^\n@@||good.a.test^\n@@||a.test^$script\n@@||a.test/page")
	assert.True(t, l.covers("a.test"))
	assert.False(t, l.covers("www.good.a.test"))
	assert.NotEqual(t, mustParse(t, "a.test").digest(), l.digest())
}

func TestSavedFormsGiveTheSameList(t *testing.T) {
	const clean = "# list\na.test\nb.test\n"
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		require.NoError(t, err)
		return text
	}
	for _, text := range []string{
		clean, "\ufeff" + clean, utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"Our blocklist\n\ndomain\nb.test\na.test\nA.TEST", "# caf\xe9\n||b.test^\n0.0.0.0 a.test\n",
	} {
		assert.Equal(t, xxhash.Sum64String("a.test")+xxhash.Sum64String("b.test"), mustParse(t, text).digest(), "%q", text)
	}
}

func TestBrokenFilesNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"\n<!DOCTYPE html>\na.test\nb.test\n": "line 2 is HTML",
		"404: Not Found":                      `line 1: "404: Not Found"`,
		"Forbidden":                           "line 1",
		`{"error": "see a.test"}`:             "line 1",
		"# c\r\na.test/ads\r\n":               "line 2",
		"192.0.2.0/24":                        "line 1",
		"\x1f\x8b\x08\x00":                    "not text",
		strings.Repeat("a", maxLineBytes+1):   "longer than",
	} {
		_, err := parse(t.Context(), strings.NewReader(text))
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a.test\r\n0.0.0.0 b.test c.test # d", "||a.test^$doc\n@@||b.a.test^\nc.test##p",
		"https://u@bücher.test:1/\n[::1]:2\n*.zip", "\xff\xfea\x00.\x00b\x00", "1.2.3.4 ,\u00a0x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := parse(t.Context(), strings.NewReader(text))
		if err != nil {
			return
		}
		names := slices.Collect(l.blocked.names.all())
		for _, name := range names {
			require.True(t, l.blocked.Covers(name), name)
		}
		again, err := NewSet(names)
		require.NoError(t, err)
		require.Equal(t, l.blocked.digest, again.digest, "names are stored in their final spelling")
	})
}
