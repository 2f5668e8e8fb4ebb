package blocklist

import "math/bits"

const (
	namesPerBlock = 53 // 9.7 bits a name, which lets about one other name in eighty through
	bitsPerName   = 6
)

// filter is a blocked Bloom filter: a name's bits all lie in one cache line. With millions of names,
// a classic filter waits for main memory once for each bit, and that is most of a check's time.
type filter [][8]uint64

func newFilter(names int) filter { return make(filter, names/namesPerBlock+1) }

func (f filter) add(hash uint64) {
	block, positions := f.locate(hash)
	for range bitsPerName {
		block[positions>>6&7] |= 1 << (positions & 63)
		positions >>= 9
	}
}

func (f filter) mayHave(hash uint64) bool {
	block, positions := f.locate(hash)
	for range bitsPerName {
		if block[positions>>6&7]&(1<<(positions&63)) == 0 {
			return false
		}
		positions >>= 9
	}
	return true
}

// locate picks a block by the hash's high bits, and stirs all of them into nine-bit positions within it.
func (f filter) locate(hash uint64) (block *[8]uint64, positions uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	return &f[scale(hash, len(f))], hash * goldenRatio >> 10
}

// scale maps a hash to [0, n), keeping the order, so that walking the buckets walks the filter too.
func scale(hash uint64, n int) uint64 {
	index, _ := bits.Mul64(hash, uint64(n)) //nolint:gosec // a length
	return index
}
