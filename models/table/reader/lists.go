package reader

import "slices"

func countFunc[T any](list []T, holds func(T) bool) (count int) {
	for _, item := range list {
		if holds(item) {
			count++
		}
	}
	return count
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// keep returns a new list of the items of which something holds.
func keep[T any](list []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !holds(item) })
}

func mapped[T, U any](list []T, to func(T) U) []U {
	made := slices.Grow([]U(nil), len(list))
	for _, item := range list {
		made = append(made, to(item))
	}
	return made
}

// tally counts each different item.
func tally[T comparable](list []T) map[T]int {
	counts := map[T]int{}
	for _, item := range list {
		counts[item]++
	}
	return counts
}

// distinct keeps the first of equal items, in their order.
func distinct[T comparable](list []T) []T {
	seen := map[T]int{}
	return keep(list, func(item T) bool {
		seen[item]++
		return seen[item] == 1
	})
}

// A census counts texts as they come.
type census struct {
	texts  []string // each once and in their order, but for the empty one
	counts map[string]int
}

func (c *census) add(texts ...string) *census {
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	for _, text := range texts {
		if c.counts[text]++; c.counts[text] == 1 && text != "" {
			c.texts = append(c.texts, text)
		}
	}
	return c
}

func isFilled(cell string) bool { return cell != "" }

func padded(cells []string, width int) []string {
	return append(cells, make([]string, max(0, width-len(cells)))...)
}
