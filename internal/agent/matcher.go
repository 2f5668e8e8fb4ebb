package agent

import "strings"

// rule gives its result for a string that contains any of its marks, which have at least two bytes.
type rule[T any] struct {
	result T
	marks  []string
}

func when[T any](result T, marks ...string) rule[T] { return rule[T]{result, marks} }

// matcher finds the first of its rules that applies, in one pass over a string however many marks there are.
type matcher[T any] struct {
	rules   []rule[T]
	byStart [1024][]rankedMark // by a hash of a mark's first two bytes
}

type rankedMark struct {
	text string
	rule int
}

func firstOf[T any](rules ...rule[T]) *matcher[T] {
	m := &matcher[T]{rules: rules}
	for i, r := range rules {
		for _, mark := range r.marks {
			m.byStart[start(mark)] = append(m.byStart[start(mark)], rankedMark{mark, i})
		}
	}
	return m
}

func anyOf(marks ...string) *matcher[bool] { return firstOf(when(true, marks...)) }

// match returns the zero T if no rule applies.
func (m *matcher[T]) match(ua string) (result T) {
	best := len(m.rules)
	for ; len(ua) >= 2; ua = ua[1:] {
		for _, mark := range m.byStart[start(ua)] {
			if mark.rule < best && strings.HasPrefix(ua, mark.text) {
				best, result = mark.rule, m.rules[mark.rule].result
			}
		}
	}
	return result
}

func start(s string) uint { return (uint(s[0])<<5 ^ uint(s[1])) % 1024 }

func containsAny(ua string, marks ...string) bool {
	for _, mark := range marks {
		if strings.Contains(ua, mark) {
			return true
		}
	}
	return false
}
