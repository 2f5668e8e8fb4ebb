package jetstream

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
)

// maxReplicas is JetStream's limit.
const maxReplicas = 5

// ErrBadURL begins every complaint about the URL. None of them quotes it: where it is malformed, any part of it may
// be the password.
var ErrBadURL = errors.New("bad NATS URL")

// address is a parsed URL.
type address struct {
	servers  []*url.URL
	options  []nats.Option
	replicas int // of new streams; zero to go by whether NATS is clustered
}

// parseAddress reads servers that are separated by commas. Those without a scheme or credentials take the first's,
// and settings hold for all, whichever they follow.
func parseAddress(text string) (a address, err error) {
	var first url.URL
	for i, part := range strings.Split(text, ",") {
		if part = strings.TrimSpace(part); i > 0 && !strings.Contains(part, "://") {
			part = first.Scheme + "://" + part
		}
		server, err := url.Parse(part)
		if err != nil || !isServer(server) || i > 0 && first.User == nil && server.User != nil {
			return a, fmt.Errorf("%w: write nats://user:password@host:4222,host:4222, or tls://...; "+
				"percent-encode any punctuation in the password", ErrBadURL)
		}
		if i == 0 {
			first = *server
		} else if server.User == nil {
			server.User = first.User
		}
		if err := a.readSettings(server.RawQuery); err != nil {
			return a, fmt.Errorf("%w: %w", ErrBadURL, err)
		}
		a.servers = append(a.servers, &url.URL{Scheme: server.Scheme, User: server.User, Host: server.Host})
	}
	return a, nil
}

func isServer(u *url.URL) bool {
	_, err := strconv.ParseUint(u.Port(), 10, 16)
	return (u.Scheme == "nats" || u.Scheme == "tls") && u.Hostname() != "" && (u.Port() == "" || err == nil) &&
		(u.Path == "" || u.Path == "/") && u.Fragment == ""
}

func (a *address) readSettings(query string) error {
	settings, err := url.ParseQuery(query)
	if err != nil {
		return errors.New("the settings after ? are malformed")
	}
	for name := range settings {
		switch value := settings.Get(name); name {
		case "ca":
			trust := nats.RootCAs(value)
			if err := trust(new(nats.Options)); err != nil {
				return fmt.Errorf("ca: %w", err)
			}
			a.options = append(a.options, trust)
		case "replicas":
			if a.replicas, err = strconv.Atoi(value); err != nil || a.replicas < 1 || a.replicas > maxReplicas {
				return fmt.Errorf("replicas must be from 1 to %d", maxReplicas)
			}
		default:
			return errors.New("the only settings are ca and replicas")
		}
	}
	return nil
}
