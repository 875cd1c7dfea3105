package room

import (
	"cmp"
	"context"
	"crypto/subtle"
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
func (d Decisions) Of(cell string) CellDecisions {
	one := d.Cells[cell]
	one.Revealed, one.Each = one.Revealed || d.AllRevealed, cmp.Or(one.Each, 1)
	return one
}

func (d Decisions) expired() bool { return time.Since(d.Started) > Lifetime }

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

func (d Decision) check() error {
	for _, name := range append([]string{d.Device, d.Cell, d.Pick, d.Unpick, d.Remove}, d.Slide...) {
		if len(name) > maxKeyLength {
			return invalid("A name is at most %d characters.", maxKeyLength)
		}
	}
	switch {
	case len(d.Slide) > MaxSlideCells:
		return invalid("A slide has at most %d cells.", MaxSlideCells)
	case d.Each != nil && (*d.Each < 1 || *d.Each > MaxPointsEach):
		return invalid("Each student may give from 1 to %d points.", MaxPointsEach)
	}
	return d.Stamp.check()
}

func (d Decision) apply(one CellDecisions) (CellDecisions, error) {
	set(&one.Shown, d.Shown)
	set(&one.TasksShown, d.TasksShown)
	set(&one.Revealed, d.Revealed)
	set(&one.Each, d.Each)
	one.Picked = slices.DeleteFunc(with(one.Picked, d.Pick), func(id string) bool { return id == d.Unpick })
	if one.Removed = with(one.Removed, d.Remove); d.Restore {
		one.Removed = nil
	}
	if max(len(one.Picked), len(one.Removed)) > maxChoices {
		return one, refuse("At most %d answers can be picked, and as many points removed.", maxChoices)
	}
	return one, nil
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
func (r *Room) Decisions() Decisions { return read(r, &r.decisions) }

// Decide applies a decision. After the end, the teacher can still go through the results.
func (r *Room) Decide(ctx context.Context, d Decision) error {
	if err := d.check(); err != nil {
		return err
	}
	if _, found := r.Book().Cell(d.Cell); d.Cell != "" && !found {
		return ErrNoCell
	}
	return update(ctx, r, subject(r.Code, kindDecisions), func(next Decisions) (_ Decisions, err error) {
		if d.Stamp.repeats(next.Stamp) {
			return next, nil
		}
		next.Stamp, next.Ended, next.AllRevealed = d.Stamp, next.Ended || d.End, next.AllRevealed || d.RevealAll
		set(&next.Follow, d.Follow)
		set(&next.Locked, d.Locked)
		vacant := next.Leader == "" || !next.Presenting && !r.isConnected(next.Leader)
		if d.Slide != nil && (d.Device == next.Leader || d.Presenting || vacant) {
			next.Slide, next.Leader, next.Presenting = d.Slide, d.Device, d.Presenting
		}
		if d.SignOff && d.Device == next.Leader {
			next.Leader, next.Presenting = "", false
		}
		if d.Cell != "" {
			if next.Cells == nil {
				next.Cells = map[string]CellDecisions{}
			}
			next.Cells[d.Cell], err = d.apply(next.Cells[d.Cell])
		}
		return next, err
	})
}
