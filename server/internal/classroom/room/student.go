package room

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"slices"
	"unicode/utf8"

	"marginalia/models"
	"marginalia/models/analysis/activity"
	"marginalia/models/notebook"
)

// Work is all that one student has given for one cell.
type Work struct {
	Stamp Stamp `json:"stamp,omitzero"`
	// Guess is a typed answer, or a choice as it was worded at the vote. Choice is that choice's id: see Items.
	Guess  string `json:"guess,omitempty"`
	Choice *int   `json:"choice,omitempty"`
	// Late marks a guess that arrived after the answer was given out.
	Late bool `json:"late,omitempty"`
	// Solved lists the ids of tasks. A task that was once solved stays so.
	Solved []int `json:"solved,omitempty"`
	// Line is My line, or My boundary.
	Line   *notebook.Boundary `json:"line,omitempty"`
	Points []Point            `json:"points,omitempty"`
	// Sampled says that the student has been dealt a sample.
	Sampled bool `json:"sampled,omitempty"`
}

// Point is a student's contribution to the students' data.
type Point struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Class int     `json:"class,omitempty"`
}

// Stored returns the point as a notebook holds it.
func (p Point) Stored() notebook.Point { return notebook.Point{X: p.X, Y: p.Y, Class: p.Class} }

// Has tells whether the work has a thing that an activity takes.
func (w Work) Has(kind activity.Kind) bool {
	return map[activity.Kind]bool{
		activity.TakesLine: w.Line != nil, activity.TakesPoints: len(w.Points) > 0, activity.TakesSample: w.Sampled,
	}[kind]
}

// Answer is a change to a student's work. What it holds replaces what was given before, and the rest stays.
type Answer struct {
	Work
	Cell string `json:"cell"`
	// Withdraw takes back the "guess" or the "line".
	Withdraw []string `json:"withdraw"`
}

// Give records a student's answer.
func (r *Room) Give(ctx context.Context, seat string, a Answer) error {
	book := r.Book()
	cell, found := book.Cell(a.Cell)
	if !found {
		return ErrNoCell
	}
	items := book.Items(a.Cell)
	if place := slices.Index(cell.Choices, a.Guess); a.Choice == nil && a.Guess != "" && place >= 0 {
		a.Choice = new(items.at(place))
	}
	if err := a.check(cell, items); err != nil {
		return err
	}
	return update(ctx, r, subject(r.Code, kindWork, a.Cell, seat), func(old Work) (Work, error) {
		decisions := r.Decisions()
		decided, next := decisions.Of(a.Cell), a.after(items.vote(old))
		revoted := !sameGuess(next, items.vote(old))
		switch {
		case a.Stamp.repeats(old.Stamp):
			return old, nil
		case decisions.Ended:
			return old, errEnded
		case decided.Revealed && revoted && items.counts(cell, old):
			return old, refuse("The answer is out, so your earlier guess stands.")
		case decided.Revealed && !reflect.DeepEqual(next.Line, old.Line):
			return old, refuse("The optimum is out, so the class’s lines stand as they were.")
		case len(next.Points) > max(decided.Each, len(old.Points)):
			return old, refuse("The teacher asks each student for no more than %d.", decided.Each)
		case read(r, &r.workBytes) > MaxWorkBytes:
			return old, refuse("This class has given %d MB of answers, which is its limit.", MaxWorkBytes>>20)
		}
		if revoted {
			next.Late = decided.Revealed && next.Guess != ""
		}
		return next, nil
	})
}

func sameGuess(a, b Work) bool {
	return reflect.DeepEqual(a.Choice, b.Choice) && (a.Choice != nil || a.Guess == b.Guess)
}

// Deal notes that a student has been given a sample for a cell.
func (r *Room) Deal(ctx context.Context, seat, cell string) error {
	return update(ctx, r, subject(r.Code, kindWork, cell, seat), func(work Work) (Work, error) {
		work.Sampled = true
		return work, nil
	})
}

// after returns earlier work with the answer applied.
func (a Answer) after(work Work) Work {
	work.Stamp = a.Stamp
	if a.Guess != "" || slices.Contains(a.Withdraw, "guess") {
		work.Guess, work.Choice = a.Guess, a.Choice
	}
	if a.Line != nil || slices.Contains(a.Withdraw, "line") {
		work.Line = a.Line
	}
	if a.Points != nil {
		work.Points = a.Points
	}
	work.Solved = slices.Compact(slices.Sorted(slices.Values(slices.Concat(work.Solved, a.Solved))))
	return work
}

func (w Work) check(cell notebook.Cell, items Items) error {
	switch {
	case utf8.RuneCountInString(w.Guess) > MaxGuessLength:
		return models.Errorf(models.CodeTooLarge, "An answer is at most %d characters.", MaxGuessLength)
	case (w.Guess != "" || w.Choice != nil) &&
		(cell.Type != notebook.Question || !isWritten(w.Guess) || !items.counts(cell, w)):
		return invalid("That is not an answer to this question as it now stands.")
	case slices.ContainsFunc(w.Solved, func(id int) bool { return id < 0 || id >= len(items) || !cell.HasFigure() }):
		return invalid("This cell has no such task.")
	case (w.Line != nil || len(w.Points) > 0) && !cell.HasFigure():
		return invalid("This cell has no figure.")
	}
	var numbers []float64
	if l := w.Line; l != nil {
		if l.X[0] == l.X[1] && (l.Y[0] == l.Y[1] || cell.Type == notebook.Regression) || l.Margin < 0 {
			return invalid("A line needs two different points, and a margin cannot be negative.")
		}
		numbers = append(numbers, l.X[0], l.X[1], l.Y[0], l.Y[1], l.Margin)
	}
	for _, p := range w.Points {
		if numbers = append(numbers, p.X, p.Y); p.Class < 0 {
			return invalid("A class is counted from 0.")
		}
	}
	if slices.ContainsFunc(numbers, func(v float64) bool { return !(math.Abs(v) <= models.MaxCoordinate) }) {
		return invalid("A coordinate must be within ±%g.", float64(models.MaxCoordinate))
	}
	return w.Stamp.check()
}

// Entry is one student's work on a cell.
type Entry struct {
	Work
	Seat, Cell string
	// Student is the place in the order of joining, from 1.
	Student int
}

// Seed returns the seed of the student's own sample for the cell.
func (e Entry) Seed() uint32 { return Seed(e.Seat, e.Cell) }

// Entries returns the work on a cell, in the order that the students joined.
func (r *Room) Entries(cell string) []Entry {
	r.mutex.RLock()
	entries := make([]Entry, 0, len(r.work[cell]))
	for seat, work := range r.work[cell] {
		entries = append(entries, Entry{work, seat, cell, r.seats[seat]})
	}
	r.mutex.RUnlock()
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Student, b.Student) })
	return entries
}

// Worked returns a number that rises whenever the work on a cell changes.
func (r *Room) Worked(cell string) uint64 {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.worked[cell]
}

// WorkOf returns one student's work, by cell.
func (r *Room) WorkOf(seat string) map[string]Work {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	all := map[string]Work{}
	for cell, bySeat := range r.work {
		if work, found := bySeat[seat]; found {
			all[cell] = r.book.Items(cell).vote(work)
		}
	}
	return all
}
