package wire

import (
	"encoding/binary"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

type record struct {
	text     string
	unsigned uint64
	signed   int64
	at       time.Time
	fixed    uint64
}

func (r record) encode() []byte {
	data := binary.AppendVarint(binary.AppendUvarint(AppendString(nil, r.text), r.unsigned), r.signed)
	return binary.LittleEndian.AppendUint64(AppendTime(data, r.at), r.fixed)
}

func decode(data []byte) (record, error) {
	r := NewReader(data)
	decoded := record{r.Text(), r.Uvarint(), r.Varint(), r.Time(), r.Uint64()}
	return decoded, r.Finish()
}

func FuzzFields(f *testing.F) {
	f.Add("", uint64(0), int64(0), time.Time{}.UnixMicro())
	f.Add("é\x00", uint64(127), int64(-1), int64(0))
	f.Add("text", uint64(128), int64(math.MinInt64), int64(-1))
	f.Add("text", uint64(math.MaxUint64), int64(math.MaxInt64), int64(253402300799999999))
	f.Fuzz(func(t *testing.T, text string, unsigned uint64, signed, micros int64) {
		want := record{text, unsigned, signed, time.UnixMicro(micros).UTC(), unsigned}
		data := want.encode()
		got, err := decode(data)
		require.NoError(t, err)
		require.Equal(t, want, got)

		for length := range data {
			_, err := decode(data[:length])
			require.ErrorIs(t, err, ErrCorrupt, "cut to %d bytes", length)
		}
		_, err = decode(append(data, 0))
		require.ErrorIs(t, err, ErrCorrupt)
	})
}

func TestCountIsNoMoreThanTheRecordCanHold(t *testing.T) {
	r := NewReader([]byte{2, 0, 0, 0, 0})
	require.Equal(t, 2, r.Count(2))

	for _, count := range []uint64{3, math.MaxUint64} {
		r = NewReader(append(binary.AppendUvarint(nil, count), 0, 0, 0, 0))
		require.Zero(t, r.Count(2))
		require.False(t, r.More())
		require.ErrorIs(t, r.Finish(), ErrCorrupt)
	}
}

func TestTimeComesBackInUTCToTheMicrosecond(t *testing.T) {
	r := NewReader(AppendTime(nil, time.Date(2026, 1, 1, 1, 0, 0, 1999, time.FixedZone("", 3600))))
	require.Equal(t, time.Date(2026, 1, 1, 0, 0, 0, 1000, time.UTC), r.Time())
}
