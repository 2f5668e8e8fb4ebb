package blocklist

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes = 1 << 20
	maxListBytes = 1 << 30 // of names: some 50 million
)

// list is one reading of a file.
type list struct {
	blocked, excepted *Set
	lines             [unreadable + 1]int // how many had each meaning
	firstUnreadable   string
}

func (l *list) covers(host string) bool { return l.blocked.Covers(host) && !l.excepted.Covers(host) }

func (l *list) digest() uint64 { return l.blocked.digest ^ bits.RotateLeft64(l.excepted.digest, 1) }

// parse reads a list. Public lists all have a few bad lines, so those are only counted,
// unless they are most of the file.
func parse(ctx context.Context, r io.Reader) (*list, error) {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	scanner.Split(scanLines)

	var b builder
	for scanner.Scan() {
		if err := errors.Join(ctx.Err(), b.add(scanner.Text())); err != nil {
			return nil, err
		}
	}
	if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than %d bytes", b.number+1, maxLineBytes)
	} else if err != nil {
		return nil, err
	}
	return b.finish()
}

type builder struct {
	list    list
	names   [excepts + 1]packed
	number  int
	scratch []string
}

func (b *builder) add(line string) error {
	b.number++
	if strings.Contains(line, "\x00") {
		return fmt.Errorf("line %d is not text: unpack the file, or save it as UTF-8", b.number)
	}
	meaning, names := readLine(line, b.scratch[:0])
	b.scratch = names
	b.list.lines[meaning]++
	switch meaning {
	case blocks, excepts:
		for _, name := range names {
			b.names[meaning] = b.names[meaning].add(name)
		}
		if len(b.names[meaning]) > maxListBytes {
			return fmt.Errorf("line %d: the names take more than %d bytes", b.number, maxListBytes)
		}
	case unreadable:
		if b.list.firstUnreadable == "" {
			b.list.firstUnreadable = fmt.Sprintf("line %d: %.80q", b.number, line)
		}
	case nothing, inapplicable:
	}
	if b.list.lines[blocks] == 0 && strings.HasPrefix(strings.TrimSpace(line), "<") {
		return fmt.Errorf("line %d is HTML: a web page was saved in place of the list", b.number)
	}
	return nil
}

func (b *builder) finish() (*list, error) {
	l := b.list
	if l.lines[unreadable] > l.lines[blocks]+l.lines[excepts]+l.lines[inapplicable] {
		return nil, fmt.Errorf("most lines are not domains, hosts entries or Adblock rules, starting at %s", l.firstUnreadable)
	}
	l.blocked, l.excepted = newSet(b.names[blocks]), newSet(b.names[excepts])
	return &l, nil
}

// scanLines is bufio.ScanLines, except that a lone CR ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
