package keygen

// MaxRegions is how many regions can have a range of the counter.
const MaxRegions = 8

const (
	firstRange = Space / 2
	otherRange = (Space - firstRange) / (MaxRegions - 1)
)

// Region numbers a datacenter, from 0, in the order in which they joined. Each has its own range of numbers, so that
// none needs another to make keys. Most deployments have one, so the first gets half of all numbers.
type Region int

// Size is how many numbers the region has.
func (r Region) Size() uint64 {
	if r == 0 {
		return firstRange
	}
	return otherRange
}

func (r Region) start() uint64 {
	if r == 0 {
		return 0
	}
	return firstRange + uint64(r-1)*otherRange
}

// Home is the one region that may decide who gets a name: the region that could generate it, or else the first.
// A region that has not joined can't decide, so its names belong to the first too; the store knows which have.
func (p Permutation) Home(name string) Region {
	number, ok := p.Number(name)
	if !ok || number < firstRange {
		return 0
	}
	return Region(min((number-firstRange)/otherRange+1, MaxRegions-1))
}
