package room

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"marginalia/models"
	"marginalia/models/notebook"
)

// Work is all that one student has given for one cell.
type Work struct {
	Stamp Stamp  `json:"stamp,omitzero"`
	Guess string `json:"guess,omitempty"`
	// Late marks a guess that arrived after the answer was given out.
	Late bool `json:"late,omitempty"`
	// Solved counts the cell's tasks from 0. A task that was once solved stays so.
	Solved []int `json:"solved,omitempty"`
	// Line is My line, or My boundary.
	Line   *notebook.Boundary `json:"line,omitempty"`
	Points []Point            `json:"points,omitempty"`
	// Sampled says that the student has been dealt a sample.
	Sampled bool `json:"sampled,omitempty"`
}

// Point is a student's contribution to the class's data.
type Point struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Class int     `json:"class,omitempty"`
}

// Stored returns the point as a notebook holds it.
func (p Point) Stored() notebook.Point { return notebook.Point{X: p.X, Y: p.Y, Class: p.Class} }

// TakesPart tells whether the work has anything for an activity.
func (w Work) TakesPart(activity string) bool {
	return map[string]bool{
		notebook.Lines: w.Line != nil, notebook.Gathering: len(w.Points) > 0, notebook.Samples: w.Sampled,
	}[activity]
}

// SeatOf returns the seat of a student's key, if that has joined.
func (r *Room) SeatOf(key string) (seat string, joined bool) {
	seat = digest(r.Code + key)
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return seat, r.seats[seat] > 0
}

// Students counts those who have joined.
func (r *Room) Students() int {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return len(r.seats)
}

// Join seats the holder of a key. Whoever has a seat keeps it, also behind a closed door.
func (r *Room) Join(ctx context.Context, key string) (seat string, err error) {
	if err := checkKey(key); err != nil {
		return "", err
	}
	seat, joined := r.SeatOf(key)
	if joined {
		return seat, nil
	}
	if err := r.reserve(seat); err != nil {
		return "", err
	}
	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.joining, seat)
	}()
	return seat, update(ctx, r, subject(r.Code, kindSeat, seat), func(bool) (bool, error) { return true, nil })
}

func (r *Room) reserve(seat string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	taken := len(r.seats)
	for other := range r.joining {
		if other != seat && r.seats[other] == 0 {
			taken++
		}
	}
	switch {
	case r.steering.Ended:
		return ErrEnded
	case r.steering.Locked:
		return errLocked
	case taken >= MaxStudents:
		return errFull
	}
	r.joining[seat] = true
	return nil
}

// Give records a student's work on a cell. What it holds replaces what that student gave before, and the rest stays.
func (r *Room) Give(ctx context.Context, seat, cellID string, work Work) error {
	book, steering := r.Book(), r.Steering()
	cell, found := book.Cell(cellID)
	if !found {
		return ErrNoCell
	}
	moment := steering.Moment(cellID)
	if err := work.check(cell); err != nil {
		return err
	}
	return update(ctx, r, subject(r.Code, kindWork, cellID, seat), func(old Work) (Work, error) {
		switch {
		case work.Stamp.repeats(old.Stamp):
			return old, nil
		case steering.Ended:
			return old, ErrEnded
		case work.Line != nil && moment.Revealed && (old.Line == nil || *old.Line != *work.Line):
			return old, refuse("The optimum is out, so the class’s lines stand as they were.")
		case len(work.Points) > max(moment.Each, len(old.Points)):
			return old, refuse("The teacher asks each student for no more than %d.", moment.Each)
		case r.isFull():
			return old, refuse("This class has given %d MB of answers, which is its limit.", MaxWorkBytes>>20)
		}
		return work.after(old, moment), nil
	})
}

// Deal notes that a student has been given a sample for a cell.
func (r *Room) Deal(ctx context.Context, seat, cell string) error {
	return update(ctx, r, subject(r.Code, kindWork, cell, seat), func(work Work) (Work, error) {
		work.Sampled = true
		return work, nil
	})
}

func (r *Room) isFull() bool {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.workBytes > MaxWorkBytes
}

// after keeps of earlier work what cannot be taken back. Once the answer is out, a guess stands.
func (w Work) after(old Work, moment Moment) Work {
	w.Late = moment.Revealed && w.Guess != ""
	if old.Guess != "" && (moment.Revealed || w.Guess == "") {
		w.Guess, w.Late = old.Guess, old.Late
	}
	if w.Line == nil {
		w.Line = old.Line
	}
	w.Solved = slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Solved, w.Solved))))
	if w.Sampled = old.Sampled; w.Points == nil {
		w.Points = old.Points
	}
	return w
}

func (w Work) check(cell notebook.Cell) error {
	hasChoices := slices.ContainsFunc(cell.Choices, func(choice string) bool { return choice != "" })
	switch {
	case utf8.RuneCountInString(w.Guess) > MaxGuessLength:
		return models.Errorf(models.CodeTooLarge, "An answer is at most %d characters.", MaxGuessLength)
	case w.Guess != "" && (cell.Type != notebook.Question || strings.TrimSpace(w.Guess) == ""),
		w.Guess != "" && hasChoices && !slices.Contains(cell.Choices, w.Guess):
		return invalid("That is not an answer to this question.")
	case slices.ContainsFunc(w.Solved, func(task int) bool { return task < 0 || task >= len(cell.Tasks) }):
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
	Seat string
	// Student is the place in the order of joining, from 1.
	Student int
}

// Entries returns the work on a cell, in the order that the students joined.
func (r *Room) Entries(cell string) []Entry {
	r.mutex.RLock()
	entries := make([]Entry, 0, len(r.work[cell]))
	for seat, work := range r.work[cell] {
		entries = append(entries, Entry{work, seat, r.seats[seat]})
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
			all[cell] = work
		}
	}
	return all
}
