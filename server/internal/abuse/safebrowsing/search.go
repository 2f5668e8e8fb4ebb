package safebrowsing

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	// The API takes 1,000 prefixes, but they travel in the URL, and that many would take 20 KB.
	// These stay under the 8 KB that servers and proxies commonly accept.
	prefixesPerRequest = 400

	requestTimeout = 10 * time.Second
	maxReplyBytes  = 4 << 20
	defaultBackoff = 30 * time.Second
	maxBackoff     = time.Hour
)

// BackoffError means that the server asked for a pause: by a 429, or by Retry-After on another failure.
type BackoffError struct {
	RetryAfter time.Duration // from a second to an hour
}

func (e *BackoffError) Error() string {
	return fmt.Sprintf("the server asks for a pause of %s", e.RetryAfter)
}

// search makes one hashes:search call.
func (c *Client) search(ctx context.Context, prefixes []prefix) (reply, error) {
	query := url.Values{"alt": {"proto"}}
	for _, p := range prefixes {
		query.Add("hashPrefixes", base64.RawURLEncoding.EncodeToString(p[:]))
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.endpoint+"/v5/hashes:search?"+query.Encode(), nil)
	if err != nil {
		return reply{}, withoutURL(err)
	}
	// In a header, the key stays out of URLs, and so out of errors and proxies' logs.
	request.Header.Set("X-Goog-Api-Key", c.apiKey)
	response, err := c.http.Do(request)
	if err != nil {
		return reply{}, withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return reply{}, c.refusal(response)
	}

	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReplyBytes))
	if err != nil {
		return reply{}, fmt.Errorf("reading the reply: %w", err)
	}
	if kind := response.Header.Get("Content-Type"); len(body) > 0 && isText(kind) {
		return reply{}, fmt.Errorf("the reply is %q, not protobuf", kind)
	}
	return decodeReply(body)
}

func isText(contentType string) bool {
	return strings.HasPrefix(contentType, "text/") || strings.Contains(contentType, "json")
}

// refusal leaves out the response's body, which may quote the key.
func (c *Client) refusal(response *http.Response) error {
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return backoff(time.Duration(seconds) * time.Second)
	}
	if date, err := http.ParseTime(header); err == nil {
		return backoff(date.Sub(c.now()))
	}
	switch response.StatusCode {
	case http.StatusTooManyRequests:
		return backoff(defaultBackoff)
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("HTTP %d: check the API key, and that its project has the API enabled", response.StatusCode)
	}
	return fmt.Errorf("HTTP %d", response.StatusCode)
}

func backoff(d time.Duration) error {
	return &BackoffError{RetryAfter: min(max(d, time.Second), maxBackoff)}
}

// withoutURL drops kilobytes of prefixes from an error.
func withoutURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return wrapper.Err
	}
	return err
}
