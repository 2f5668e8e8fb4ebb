package pith

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

const (
	// DefaultAddress is where `pith serve` listens for gRPC unless told otherwise.
	DefaultAddress = "127.0.0.1:9090"
	// DefaultTimeout bounds a call, retries included, if its context has no deadline.
	DefaultTimeout = 30 * time.Second
)

// Option is a setting of [New]. It outranks the environment.
type Option func(*config)

// WithAddress names the server's gRPC address, as host:port or any gRPC target.
func WithAddress(address string) Option { return func(c *config) { c.address = address } }

// WithAPIKey sets the secret that every call carries.
func WithAPIKey(secret string) Option { return func(c *config) { c.apiKey = secret } }

// WithTLS connects over TLS. It trusts the certificates in the PEM file caFile or, if that is empty, the system's.
func WithTLS(caFile string) Option {
	return func(c *config) { c.tls, c.caFile = "true", caFile }
}

// WithoutTLS connects in plain text, whatever the environment says.
func WithoutTLS() Option { return func(c *config) { c.tls, c.caFile = "false", "" } }

// WithTimeout replaces [DefaultTimeout]. Zero means none.
func WithTimeout(timeout time.Duration) Option { return func(c *config) { c.timeout = timeout } }

// WithDialOptions passes options on to gRPC, such as a stats handler for tracing.
func WithDialOptions(options ...grpc.DialOption) Option {
	return func(c *config) { c.dialOptions = append(c.dialOptions, options...) }
}

type config struct {
	address     string
	apiKey      string
	tls         string // unparsed, so that a malformed PITH_TLS matters only if no option replaces it
	caFile      string
	timeout     time.Duration
	dialOptions []grpc.DialOption
}

func configure(options []Option) (*config, error) {
	c := &config{
		address: cmp.Or(os.Getenv("PITH_SERVER"), DefaultAddress),
		apiKey:  os.Getenv("PITH_API_KEY"),
		tls:     cmp.Or(os.Getenv("PITH_TLS"), "false"),
		caFile:  os.Getenv("PITH_TLS_CA"),
		timeout: DefaultTimeout,
	}
	for _, option := range options {
		option(c)
	}
	if strings.HasPrefix(c.address, "http://") || strings.HasPrefix(c.address, "https://") {
		return nil, fmt.Errorf("server address %q is a URL; give the gRPC port as host:port, such as %s", c.address, DefaultAddress)
	}
	c.apiKey = strings.TrimSpace(c.apiKey) // one read from a file ends in a newline
	if strings.ContainsFunc(c.apiKey, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, errors.New("the API key has a character that is not printable ASCII")
	}
	if c.timeout < 0 {
		return nil, fmt.Errorf("the timeout is %s; it must not be negative", c.timeout)
	}
	return c, nil
}

func (c *config) transport() (credentials.TransportCredentials, error) {
	secure, err := strconv.ParseBool(c.tls)
	switch {
	case err != nil:
		return nil, fmt.Errorf("PITH_TLS is %q; it must be true or false", c.tls)
	case c.caFile != "":
		transport, err := credentials.NewClientTLSFromFile(c.caFile, "")
		if err != nil {
			return nil, fmt.Errorf("CA file %s must hold PEM certificates: %w", c.caFile, err)
		}
		return transport, nil
	case secure:
		return credentials.NewTLS(nil), nil
	default:
		return insecure.NewCredentials(), nil
	}
}
