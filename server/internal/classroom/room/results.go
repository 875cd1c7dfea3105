package room

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// Tally is how the students have answered a question.
type Tally struct {
	Answered int
	// Counts has a number for each of the cell's choices.
	Counts []int
	// Typed holds the answers to a question without choices, in the order of the students who gave them.
	Typed []Typed
}

// Typed is an answer, and how many gave it, whatever their letter case and spacing.
type Typed struct {
	// ID follows from the text, so a student cannot change an answer that has been picked.
	ID, Text string
	Count    int
	Picked   bool
}

// Count tallies the guesses for a question.
func Count(cell notebook.Cell, items Items, decided CellDecisions, entries []Entry) Tally {
	tally, places := Tally{Counts: make([]int, len(cell.Choices))}, map[string]int{}
	for _, entry := range entries {
		if !items.counts(cell, entry.Work) {
			continue
		}
		tally.Answered++
		if choice := items.chosen(cell, entry.Work); choice != removed {
			tally.Counts[choice]++
			continue
		}
		text := strings.Join(strings.Fields(entry.Guess), " ")
		id := digest(strings.ToLower(text))
		if _, seen := places[id]; !seen {
			places[id] = len(tally.Typed)
			tally.Typed = append(tally.Typed, Typed{ID: id, Text: text, Picked: slices.Contains(decided.Picked, id)})
		}
		tally.Typed[places[id]].Count++
	}
	return tally
}

// CountSolved returns how many students have solved each of a cell's tasks.
func CountSolved(cell notebook.Cell, items Items, entries []Entry) []int {
	counts := make([]int, len(cell.Tasks))
	for _, entry := range entries {
		for _, id := range entry.Solved {
			if task := items.place(id); task != removed && task < len(counts) {
				counts[task]++
			}
		}
	}
	return counts
}

// Given is a point of the students' data.
type Given struct {
	Point
	ID      string
	Removed bool
}

// Gather returns the points that the students have given, those that the teacher removed among them.
func Gather(decided CellDecisions, entries []Entry) (points []Given) {
	for _, entry := range entries {
		for i, p := range entry.Points {
			earlier := len(lists.Drop(entry.Points[:i], func(other Point) bool { return other != p }))
			id := digest(fmt.Sprint(entry.Seat, p, earlier))
			points = append(points, Given{p, id, slices.Contains(decided.Removed, id)})
		}
	}
	return points
}

// Kept returns the points that the teacher has not removed.
func Kept(given []Given) (points []notebook.Point) {
	for _, p := range given {
		if !p.Removed {
			points = append(points, p.Stored())
		}
	}
	return points
}

// Seed returns the seed of a student's own sample for a cell.
func Seed(seat, cell string) uint32 {
	hash := sha256.Sum256([]byte(seat + " " + cell))
	return cmp.Or(binary.BigEndian.Uint32(hash[:]), 1)
}
