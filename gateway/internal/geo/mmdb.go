package geo

import (
	"fmt"
	"net/netip"
	"os"
	"sync/atomic"

	"github.com/oschwald/maxminddb-golang/v2"
)

// sampledNetworks is how far into a file Open looks for a country before it refuses the file.
const sampledNetworks = 10_000

type database struct {
	reader *maxminddb.Reader
	field  []any // the path to the code within a record

	// decoded spares most lookups the decoding, since many networks share a record.
	// A slot holds a record's offset plus one, followed by the two letters.
	decoded [4096]atomic.Uint64
}

func openDatabase(path string) (*database, error) {
	// Read, not mapped: overwriting a mapped file with its update would crash the process.
	data, err := os.ReadFile(path) //nolint:gosec // the operator's setting
	if err != nil {
		return nil, fmt.Errorf("reading the country database: %w", err)
	}
	reader, err := maxminddb.OpenBytes(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not an MMDB file (unpack it if it is an archive): %w", path, err)
	}
	field := countryField(reader)
	if field == nil {
		return nil, fmt.Errorf("%s (%q) has no country codes: use a country or city database",
			path, reader.Metadata.DatabaseType)
	}
	return &database{reader: reader, field: field}, nil
}

// countryField finds out where this file's publisher puts the code.
func countryField(reader *maxminddb.Reader) []any {
	layouts := [][]any{
		{"country", "iso_code"}, // MaxMind, DB-IP
		{"country_code"},        // IPinfo Lite
		{"country"},             // IPinfo's other files
	}
	sampled := 0
	for record := range reader.Networks() {
		for _, field := range layouts {
			if decode(record, field) != [2]byte{} {
				return field
			}
		}
		if sampled++; sampled == sampledNetworks {
			break
		}
	}
	return nil
}

func (d *database) country(addr netip.Addr) [2]byte {
	record := d.reader.Lookup(addr)
	if !record.Found() {
		return [2]byte{}
	}
	id := uint64(record.Offset()) + 1
	slot := &d.decoded[id%uint64(len(d.decoded))]
	if known := slot.Load(); known>>16 == id {
		return [2]byte{byte(known >> 8 & 0xff), byte(known & 0xff)}
	}
	code := decode(record, d.field)
	slot.Store(id<<16 | uint64(code[0])<<8 | uint64(code[1]))
	return code
}

func decode(record maxminddb.Result, field []any) [2]byte {
	var text string
	if record.DecodePath(&text, field...) != nil {
		return [2]byte{}
	}
	return countryCode(text)
}
