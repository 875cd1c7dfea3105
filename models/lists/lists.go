// Package lists has what package slices lacks. No function changes the list that it is given.
package lists

import "slices"

// Map returns what each item becomes, or nil for no items.
func Map[T, U any](list []T, to func(T) U) []U {
	made := slices.Grow([]U(nil), len(list))
	for _, item := range list {
		made = append(made, to(item))
	}
	return made
}

// Make returns what each of 0, 1, … n − 1 becomes.
func Make[T any](n int, item func(int) T) []T {
	made := slices.Grow([]T(nil), n)
	for i := range n {
		made = append(made, item(i))
	}
	return made
}

// Where returns the indices of the items of which something holds.
func Where[T any](list []T, holds func(T) bool) (indices []int) {
	for i, item := range list {
		if holds(item) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Find returns the first item of which something holds.
func Find[T any](list []T, holds func(T) bool) (none T, found bool) {
	if i := slices.IndexFunc(list, holds); i >= 0 {
		return list[i], true
	}
	return none, false
}

// Keep returns the items of which something holds.
func Keep[T any](list []T, holds func(T) bool) []T {
	return Drop(list, func(item T) bool { return !holds(item) })
}

// Drop returns the other items.
func Drop[T any](list []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), holds)
}

// Count counts the items of which something holds.
func Count[T any](list []T, holds func(T) bool) (count int) {
	for _, item := range list {
		if holds(item) {
			count++
		}
	}
	return count
}

// Every reports whether something holds of all the items.
func Every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// Tally counts each different item.
func Tally[T comparable](list []T) map[T]int {
	counts := map[T]int{}
	for _, item := range list {
		counts[item]++
	}
	return counts
}

// Distinct keeps the first of equal items, in their order.
func Distinct[T comparable](list []T) (kept []T) {
	seen := map[T]bool{}
	for _, item := range list {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}
