// Package store is what Pith asks of a database. The comments here are the contract, and storetest holds every
// engine to it. No call needs a transaction across keys. A read of one thing stays within a partition or two; lists,
// Stats and the scans of a backup may read many, a bounded number at a time.
//
// A write that returns nil is durable. One that fails may still take effect; repeating it is always safe.
// Times come back in UTC, to the microsecond.
package store

import (
	"crypto/rand"
	"errors"
	"io"

	"github.com/pith-link/pith/server/internal/keygen"
)

var (
	// ErrUnavailable wraps a failure to reach the database, or to hear from it in time.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrDiskFull means that a write was refused to keep a reserve of free space.
	ErrDiskFull = errors.New("free disk space is below the reserve")
	// ErrNewerFormat means that a later release of Pith wrote the data.
	ErrNewerFormat = errors.New("the data is in a newer format than this Pith reads")
	// ErrConflict means that a link or a document has changed since it was read, so nothing was written.
	ErrConflict = errors.New("it has changed since it was read")
	// ErrContested means that an idempotency key's claim can't be settled at once.
	ErrContested = errors.New("the idempotency key is contested")
	// ErrNotFound means that there is no such claim, API key or document. A missing link is link.ErrNotFound.
	ErrNotFound = errors.New("not found")
)

// Store is a whole engine. Code that uses one asks only for the parts that it needs.
type Store interface {
	Links
	Updates
	UseCounts
	Claims
	APIKeys
	Journal
	Documents
	ClickRows
	Restorer
	Upgrades
	keygen.CounterStore
	io.Closer

	// Secrets are those that the store was first opened with.
	Secrets() Secrets
}

// Secrets are made once for a deployment, and can't be rotated.
type Secrets struct {
	Permutation [16]byte // turns numbers into keys
	Visitor     [16]byte // hashes visitors; edges get this one and no other
	Signing     [16]byte // seals page tokens and cursors, and derives the keys of imported rows
}

// NewSecrets makes secrets for a store that has none yet.
func NewSecrets() (s Secrets) {
	for _, secret := range []*[16]byte{&s.Permutation, &s.Visitor, &s.Signing} {
		_, _ = rand.Read(secret[:]) // never fails
	}
	return s
}

// Cursor is a place in a listing, which means something only to the engine that returned it. A listing returns the
// cursor of its next page, or nil after the last. A page may be short, or empty, without being the last.
type Cursor []byte

// Page asks for at most Limit items, from a cursor, or from the start if that is nil.
type Page struct {
	After Cursor
	Limit int
}

// Result is the outcome for one item of a call whose items succeed or fail separately.
type Result[T any] struct {
	Value T
	Err   error
}
