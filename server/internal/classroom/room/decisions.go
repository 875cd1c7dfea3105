package room

import (
	"cmp"
	"context"
	"crypto/subtle"
	"maps"
	"slices"
	"time"
)

// Decisions is all that the teacher has decided.
type Decisions struct {
	// Teacher is the digest of the teacher's key.
	Teacher string    `json:"teacher"`
	Started time.Time `json:"started"`
	Stamp   Stamp     `json:"stamp"`
	// Slide lists the cells that the teacher is showing.
	Slide []string `json:"slide"`
	// Leader is the teacher's device whose slide that is, and Presenting says that it is in Present or was told to lead.
	Leader     string `json:"leader,omitempty"`
	Presenting bool   `json:"presenting,omitempty"`
	Follow     bool   `json:"follow"`
	Locked     bool   `json:"locked"`
	Ended      bool   `json:"ended"`
	// AllRevealed gives out every question's answer.
	AllRevealed bool                     `json:"all_revealed"`
	Cells       map[string]CellDecisions `json:"moments"`
}

// CellDecisions are those about one cell.
type CellDecisions struct {
	// Shown puts a question's or an activity's results on the teacher's slide, and TasksShown those of the tasks.
	Shown      bool `json:"shown,omitempty"`
	TasksShown bool `json:"tasks_shown,omitempty"`
	// Revealed gives out a question's answer, or the optimum that everyone tried to draw.
	Revealed bool `json:"revealed,omitempty"`
	// Each is how many points a student may give.
	Each int `json:"each,omitempty"`
	// Picked names the typed answers to show, as Typed.ID does. Removed names points, as Given.ID does.
	Picked  []string `json:"picked,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Of returns the decisions about one cell, with their defaults.
func (s Decisions) Of(cell string) CellDecisions {
	m := s.Cells[cell]
	m.Revealed, m.Each = m.Revealed || s.AllRevealed, cmp.Or(m.Each, 1)
	return m
}

func (s Decisions) expired() bool { return time.Since(s.Started) > Lifetime }

// Decision is a change to Decisions.
// What it leaves out stays. It holds new values and no toggles, so it is safe to repeat.
type Decision struct {
	Stamp Stamp `json:"stamp"`
	// Slide counts only if its Device leads. A device that is Presenting takes the lead.
	Slide      []string `json:"slide"`
	Device     string   `json:"device"`
	Presenting bool     `json:"presenting"`
	// SignOff gives up the device's lead.
	SignOff bool `json:"sign_off"`

	Follow    *bool `json:"follow"`
	Locked    *bool `json:"locked"`
	End       bool  `json:"end"`
	RevealAll bool  `json:"reveal_all"`

	// The rest is about this cell.
	Cell       string `json:"cell"`
	Shown      *bool  `json:"shown"`
	TasksShown *bool  `json:"tasks_shown"`
	Revealed   *bool  `json:"revealed"`
	Each       *int   `json:"each"`
	Pick       string `json:"pick"`
	Unpick     string `json:"unpick"`
	Remove     string `json:"remove"`
	// Restore brings back every removed point.
	Restore bool `json:"restore"`
}

func (s Decision) check() error {
	for _, name := range append([]string{s.Device, s.Cell, s.Pick, s.Unpick, s.Remove}, s.Slide...) {
		if len(name) > maxKeyLength {
			return invalid("A name is at most %d characters.", maxKeyLength)
		}
	}
	switch {
	case len(s.Slide) > MaxSlideCells:
		return invalid("A slide has at most %d cells.", MaxSlideCells)
	case s.Each != nil && (*s.Each < 1 || *s.Each > MaxPointsEach):
		return invalid("Each student may give from 1 to %d points.", MaxPointsEach)
	}
	return s.Stamp.check()
}

func (s Decision) apply(m CellDecisions) (CellDecisions, error) {
	set(&m.Shown, s.Shown)
	set(&m.TasksShown, s.TasksShown)
	set(&m.Revealed, s.Revealed)
	set(&m.Each, s.Each)
	m.Picked = slices.DeleteFunc(with(m.Picked, s.Pick), func(id string) bool { return id == s.Unpick })
	if m.Removed = with(m.Removed, s.Remove); s.Restore {
		m.Removed = nil
	}
	if max(len(m.Picked), len(m.Removed)) > maxChoices {
		return m, refuse("At most %d answers can be picked, and as many points removed.", maxChoices)
	}
	return m, nil
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func with(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// IsTeacher tells whether a key is the one that started the room.
func (r *Room) IsTeacher(key string) bool {
	return subtle.ConstantTimeCompare([]byte(digest(key)), []byte(r.Decisions().Teacher)) == 1
}

// Decisions returns what the teacher has decided so far.
func (r *Room) Decisions() Decisions {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.decisions
}

// Decide applies a decision. After the end, the teacher can still go through the results.
func (r *Room) Decide(ctx context.Context, s Decision) error {
	if err := s.check(); err != nil {
		return err
	}
	book := r.Book()
	if _, found := book.Cell(s.Cell); s.Cell != "" && !found {
		return ErrNoCell
	}
	return update(ctx, r, subject(r.Code, kindDecisions), func(next Decisions) (_ Decisions, err error) {
		if s.Stamp.repeats(next.Stamp) {
			return next, nil
		}
		next.Stamp, next.Ended, next.AllRevealed = s.Stamp, next.Ended || s.End, next.AllRevealed || s.RevealAll
		set(&next.Follow, s.Follow)
		set(&next.Locked, s.Locked)
		vacant := next.Leader == "" || !next.Presenting && !r.isConnected(next.Leader)
		if s.Slide != nil && (s.Device == next.Leader || s.Presenting || vacant) {
			next.Slide, next.Leader, next.Presenting = s.Slide, s.Device, s.Presenting
		}
		if s.SignOff && s.Device == next.Leader {
			next.Leader, next.Presenting = "", false
		}
		if s.Cell == "" {
			return next, nil
		}
		cells := map[string]CellDecisions{}
		maps.Copy(cells, next.Cells)
		cells[s.Cell], err = s.apply(cells[s.Cell])
		next.Cells = cells
		return next, err
	})
}
