package settings

import (
	"encoding"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// check reads each good text, and expects each bad one to be refused by name.
func check[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, good map[string]string, bad ...string) {
	t.Helper()
	for text, want := range good {
		var value T
		assert.NoError(t, P(&value).UnmarshalText([]byte(text)), text)
		assert.Equal(t, want, fmt.Sprint(value), text)
	}
	for _, text := range bad {
		assert.ErrorContains(t, P(new(T)).UnmarshalText([]byte(text)), strconv.Quote(text))
	}
}

func TestBytes(t *testing.T) {
	check[Bytes](t, map[string]string{"0": "0", "4096": "4096", "256MB": "256000000", "1.5 gib": "1610612736"},
		"", "MB", "-1MB", "lots", "12 parsecs", "2EB", "1,5GB")
}

func TestRate(t *testing.T) {
	check[Rate](t, map[string]string{"0": "0", "0.5": "0.5", "1e3": "1000"}, "", "-1", "NaN", "Inf", "1e10", "5/s")
	assert.Equal(t, 1000, Rate(5).Burst(10, 1000))
	assert.Equal(t, 5000, Rate(500).Burst(10, 1000))
}

func TestDays(t *testing.T) {
	check[Days](t, map[string]string{"0": "0", "30d": "30", "1825": "1825"}, "", "d", "-1", "1.5", "24h", "1826")
	assert.Equal(t, 48*time.Hour, Days(2).Duration())
}

func TestNetworks(t *testing.T) {
	check[Networks](t, map[string]string{
		"":                                    "[]",
		"10.0.0.0/8, 192.0.2.1 2001:db8::1":   "[10.0.0.0/8 192.0.2.1/32 2001:db8::1/128]",
		"::ffff:10.0.0.1,::ffff:10.0.0.0/104": "[10.0.0.1/32 10.0.0.0/8]",
	}, "proxy.example", "10.0.0.0/33", "10.0.0")
}
