package room

import (
	"cmp"
	"context"
	"crypto/subtle"
	"maps"
	"slices"
	"time"

	"marginalia/models"
	"marginalia/models/notebook"
)

// Steering is what the teacher has decided.
type Steering struct {
	// Teacher is the digest of the teacher's key.
	Teacher string    `json:"teacher"`
	Started time.Time `json:"started"`
	Stamp   Stamp     `json:"stamp"`
	// Slide lists the cells that the teacher is showing.
	Slide  []string `json:"slide"`
	Follow bool     `json:"follow"`
	Locked bool     `json:"locked"`
	Ended  bool     `json:"ended"`
	// AllRevealed gives out every question's answer.
	AllRevealed bool              `json:"all_revealed"`
	Moments     map[string]Moment `json:"moments"`
}

// Moment is how far the class has come with one cell.
type Moment struct {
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

// Moment returns a cell's moment, with its defaults.
func (s Steering) Moment(cell string) Moment {
	m := s.Moments[cell]
	m.Revealed, m.Each = m.Revealed || s.AllRevealed, cmp.Or(m.Each, 1)
	return m
}

func (s Steering) expired() bool { return time.Since(s.Started) > Lifetime }

// Steer is a change to the steering. What it leaves out stays, and none of it depends on what was there.
type Steer struct {
	Stamp     Stamp    `json:"stamp"`
	Slide     []string `json:"slide"`
	Follow    *bool    `json:"follow"`
	Locked    *bool    `json:"locked"`
	End       bool     `json:"end"`
	RevealAll bool     `json:"reveal_all"`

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

func (s Steer) check() error {
	for _, name := range append([]string{s.Cell, s.Pick, s.Unpick, s.Remove}, s.Slide...) {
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

func (s Steer) apply(m Moment) (Moment, error) {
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
	return subtle.ConstantTimeCompare([]byte(digest(key)), []byte(r.Steering().Teacher)) == 1
}

// Steering returns what the teacher has decided so far.
func (r *Room) Steering() Steering {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.steering
}

// Steer changes the steering. After the end, the teacher can still go through the results.
func (r *Room) Steer(ctx context.Context, s Steer) error {
	if err := s.check(); err != nil {
		return err
	}
	book := r.Book()
	if _, found := book.Cell(s.Cell); s.Cell != "" && !found {
		return ErrNoCell
	}
	return update(ctx, r, subject(r.Code, kindSteering), func(next Steering) (_ Steering, err error) {
		if s.Stamp.repeats(next.Stamp) {
			return next, nil
		}
		next.Stamp, next.Ended, next.AllRevealed = s.Stamp, next.Ended || s.End, next.AllRevealed || s.RevealAll
		set(&next.Follow, s.Follow)
		set(&next.Locked, s.Locked)
		if s.Slide != nil {
			next.Slide = s.Slide
		}
		if s.Cell == "" {
			return next, nil
		}
		moments := map[string]Moment{}
		maps.Copy(moments, next.Moments)
		moments[s.Cell], err = s.apply(moments[s.Cell])
		next.Moments = moments
		return next, err
	})
}

// ErrNoCell refuses a message about a cell that the room does not have.
var ErrNoCell = refuse("This cell is not in the teacher’s notebook.")

// Book is a class's notebook.
type Book struct {
	Stamp Stamp `json:"stamp"`
	// Notebook is the teacher's, whole.
	Notebook *notebook.Notebook `json:"notebook"`
	// Handout is the same without the teacher's work on the tasks. It still holds the questions' answers.
	Handout *notebook.Notebook `json:"handout"`
	// Revision rises with each change.
	Revision uint64 `json:"-"`
}

func (b Book) check() error {
	for _, n := range []*notebook.Notebook{b.Notebook, b.Handout} {
		if text, err := encode(n); err != nil {
			return err
		} else if len(text) > MaxNotebookBytes {
			return ErrLargeNotebook
		}
	}
	return b.Stamp.check()
}

// ErrLargeNotebook refuses a notebook past MaxNotebookBytes.
var ErrLargeNotebook = models.Errorf(models.CodeTooLarge,
	"A class’s notebook goes to every phone, and can be at most %d KB. Use fewer points.", MaxNotebookBytes/1000)

// Cell returns one of the teacher's cells.
func (b Book) Cell(id string) (notebook.Cell, bool) {
	at := slices.IndexFunc(b.Notebook.Cells, func(cell notebook.Cell) bool { return cell.ID == id })
	if at < 0 {
		return notebook.Cell{}, false
	}
	return b.Notebook.Cells[at], true
}

// Book returns the notebook as the teacher last published it.
func (r *Room) Book() Book {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.book
}

// Publish replaces the notebook.
func (r *Room) Publish(ctx context.Context, book Book) error {
	if err := book.check(); err != nil {
		return err
	}
	if r.Steering().Ended {
		return ErrEnded
	}
	if err := r.hideNewActivities(ctx, book); err != nil {
		return err
	}
	return update(ctx, r, subject(r.Code, kindBook), func(old Book) (Book, error) {
		if book.Stamp.repeats(old.Stamp) {
			return old, nil
		}
		return book, nil
	})
}

// hideNewActivities keeps what was shown or revealed for one activity from giving away the cell's next.
func (r *Room) hideNewActivities(ctx context.Context, book Book) error {
	old := r.Book()
	if book.Stamp.repeats(old.Stamp) {
		return nil
	}
	return update(ctx, r, subject(r.Code, kindSteering), func(next Steering) (Steering, error) {
		for id, m := range next.Moments {
			before, _ := old.Cell(id)
			if after, _ := book.Cell(id); after.Activity != "" && after.Activity != before.Activity {
				m.Shown, m.TasksShown, m.Revealed = false, false, false
				next.Moments[id] = m
			}
		}
		return next, nil
	})
}

// Draft is a cell in the middle of the teacher's drag. It is passed on and never stored: the next Publish ends it.
type Draft struct {
	Cell notebook.Cell `json:"cell"`
	Data notebook.Sets `json:"data"`
	// After is the revision of the notebook that the drag began from.
	After uint64 `json:"after"`
}

// Drag passes a draft to every server that follows the room.
func (r *Room) Drag(draft Draft) error {
	draft.After = r.Book().Revision
	value, err := encode(draft)
	if err != nil {
		return err
	} else if len(value) > MaxNotebookBytes {
		return ErrLargeNotebook
	}
	return r.pass(value)
}

// Draft returns the drag under way, or nil.
func (r *Room) Draft() *Draft {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.draft
}
