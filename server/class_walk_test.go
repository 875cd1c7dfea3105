package server

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"marginalia/server/internal/classroom/room"
)

// classWalk takes a teacher on two devices and several students through random steps.
type classWalk struct {
	*rand.Rand
	t       *testing.T
	site    testSite
	restart func()
	classes []*modelClass
	// counts has the number of posts from each of the teacher's devices, and serial makes texts that differ.
	counts [2]int
	serial int
}

// restartable keeps its address while the server behind it is replaced by another on the same data folder.
func restartable(t *testing.T) (site testSite, restart func()) {
	config := Config{DataDir: t.TempDir(), Log: new(logBook).logger(slog.LevelError)}
	var running atomic.Pointer[Site]
	running.Store(routes(config, patientLanes()))
	site = siteOf(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { running.Load().ServeHTTP(w, r) }))
	t.Cleanup(func() { running.Load().Close() })
	return site, func() {
		running.Load().Close()
		running.Store(routes(config, patientLanes()))
	}
}

func (w *classWalk) text() string {
	w.serial++
	return fmt.Sprint([]string{"Yes ", "No ", "It depends ", "Größer "}[w.IntN(4)], w.serial)
}

func (w *classWalk) asTeacher(c *modelClass, route, fields string, args ...any) {
	device := w.IntN(2)
	w.counts[device]++
	stamp := fmt.Sprintf(`{"stamp": {"page": "device%d", "count": %d}, `, device, w.counts[device])
	for range 1 + w.IntN(5)/4 { // as when the first answer is lost
		c.teacher.insist(route, stamp+fmt.Sprintf(fields, args...)+"}").has(http.StatusOK)
	}
}

func (w *classWalk) startClass() {
	c := &modelClass{revealed: map[string]bool{}, each: 1}
	for i, kind := range []string{pollCell, pollCell, typedCell, tasksCell, pointsCell, linesCell} {
		cell := modelCell{id: kind + strconv.Itoa(i), kind: kind}
		if kind == pollCell || kind == tasksCell {
			cell.items = []*modelItem{{"Yes"}, {"No"}, {"Sometimes"}}
			cell.right = cell.items[1]
		}
		c.cells = append(c.cells, cell)
	}
	c.teacher = startClassOn(w.site, c.notebook())
	for _, cell := range c.cells {
		w.asTeacher(c, "decide", `"cell": %q, "shown": true, "tasks_shown": true`, cell.id)
	}
	w.classes = append(w.classes, c)
	for range 3 {
		w.join(c)
	}
}

func (w *classWalk) join(c *modelClass) {
	s := &modelStudent{person: c.teacher.newStudent(), number: len(c.students) + 1, work: map[string]*modelWork{}}
	for _, cell := range c.cells {
		s.work[cell.id] = &modelWork{}
	}
	c.students = append(c.students, s)
	s.reload()
}

// reload gives the student a new page, which knows only what its stream tells it.
func (s *modelStudent) reload() {
	if s.phone != nil {
		s.phone.hangUp()
	}
	ctx, hangUp := context.WithCancel(s.t.Context())
	s.phone, s.page, s.earlier = s.listenUntil(ctx), s.page+1, ""
	s.phone.hangUp = hangUp
}

// edit makes one of the teacher's edits, or takes back the last.
func (w *classWalk) edit(c *modelClass) (kind string) {
	undo := snapshot(c.cells)
	cell := &c.cells[[]int{0, 0, 1, 3, w.IntN(len(c.cells))}[w.IntN(5)]]
	cell.items = slices.Clone(cell.items)
	switch at, roll := w.IntN(max(1, len(cell.items))), w.IntN(12); {
	case roll < 3 && len(c.undos) > 0, cell.deleted && len(c.undos) > 0:
		c.cells, c.undos = c.undos[len(c.undos)-1](), c.undos[:len(c.undos)-1]
		undo, kind = nil, "undo an edit"
	case len(cell.items) == 0 || roll == 3:
		cell.deleted, kind = true, "delete a cell"
		if cell.kind == linesCell {
			delete(c.revealed, cell.id) // an activity that comes back starts hidden
		}
	case roll == 4:
		cell.right, kind = cell.items[at], "mark another choice"
	case roll == 5:
		cell.items[0], cell.items[at], kind = cell.items[at], cell.items[0], "reorder"
	case roll == 6 && len(cell.items) < 4:
		cell.items, kind = slices.Insert(cell.items, at, &modelItem{w.text()}), "add a choice or task"
	case roll < 9 && len(cell.items) > 1:
		cell.items, kind = slices.Delete(cell.items, at, at+1), "remove a choice or task"
	default:
		cell.items[at].text, kind = w.text(), "reword"
	}
	if undo != nil {
		c.undos = append(c.undos, undo)
	}
	w.asTeacher(c, "notebook", `"notebook": %s`, c.notebook())
	return kind
}

// propose returns a student's next answer to a cell, the work that it makes, and whether the rules refuse it.
func (w *classWalk) propose(c *modelClass, s *modelStudent, cell modelCell) (fields string, next modelWork, refused bool) {
	next = *s.work[cell.id]
	_, ids := s.phone.offered(cell.id)
	at, withdraws := w.IntN(max(1, len(ids))), w.IntN(4) == 0
	switch cell.kind {
	case tasksCell:
		if !slices.Contains(next.solved, cell.items[at]) {
			next.solved = append(slices.Clone(next.solved), cell.items[at])
		}
		return fmt.Sprintf(`"solved": [%d]`, ids[at]), next, false
	case pointsCell:
		had, points := len(next.points), []string{}
		if next.points = append(slices.Clone(next.points), 1+w.IntN(99)); withdraws {
			next.points = next.points[:max(0, had-1)]
		}
		for _, x := range next.points {
			points = append(points, fmt.Sprintf(`{"x": %d, "y": 1}`, x))
		}
		return `"points": [` + strings.Join(points, ",") + `]`, next, len(points) > max(had, c.each)
	case linesCell:
		next.line = 1 + w.IntN(99)
		if fields = fmt.Sprintf(`"line": {"x": [0, 1], "y": [%d, %[1]d]}`, next.line); withdraws {
			fields, next.line = `"withdraw": ["line"]`, 0
		}
		return fields, next, c.revealed[cell.id] && next.line != s.work[cell.id].line
	}
	old := next
	switch {
	case withdraws:
		fields, next.guess, next.choice = `"withdraw": ["guess"]`, "", nil
	case cell.kind == typedCell:
		next.guess = w.text()
		fields = fmt.Sprintf(`"guess": %q`, next.guess)
	default:
		next.choice, next.guess = cell.items[at], cell.items[at].text
		fields = fmt.Sprintf(`"guess": %q, "choice": %d`, next.guess, ids[at])
	}
	changed := next.choice != old.choice || next.choice == nil && next.guess != old.guess
	if changed {
		next.late = c.revealed[cell.id] && !withdraws
	}
	return fields, next, changed && c.revealed[cell.id] && old.answer(cell) != ""
}

func (w *classWalk) answer(c *modelClass, s *modelStudent, cell modelCell) (kind string) {
	fields, next, refused := "\"guess\": \"Too late\"", modelWork{}, true
	if !cell.deleted {
		fields, next, refused = w.propose(c, s, cell)
	}
	s.count++
	post := fmt.Sprintf(`{"cell": %q, "stamp": {"page": "%d", "count": %d}, %s}`, cell.id, s.page, s.count, fields)
	if refused || c.ended {
		s.insist("work", post).has(http.StatusForbidden)
		return "be refused"
	}
	s.phone.store(cell.id, s.insist("work", post).has(http.StatusOK).body)
	if s.earlier != "" && w.IntN(4) == 0 {
		s.insist("work", s.earlier) // overtaken, so it must change nothing
	}
	*s.work[cell.id], s.earlier = next, post
	if strings.Contains(fields, "withdraw") {
		return "undo an answer"
	}
	return "answer " + cell.kind
}

func (w *classWalk) step() (kind string) {
	c := w.classes[max(len(w.classes)-1-w.IntN(5)/4, 0)]
	s, cell := c.seated()[w.IntN(len(c.seated()))], c.cells[w.IntN(len(c.cells))]
	switch roll := w.IntN(100); {
	case roll < 3:
		w.restart()
		return "restart"
	case roll < 8:
		s.reload()
		return "reload"
	case roll < 10 && len(c.seated()) > 2:
		w.asTeacher(c, "seats", `"remove": [%d]`, s.number)
		s.removed = true
		s.say("work", `{"cell": "typed2", "guess": "Back"}`).refuses(http.StatusForbidden, room.CodeRemoved, "removed")
		s.phone.hangUp()
		return "remove a seat"
	case roll < 13 && !c.ended:
		w.join(c)
		return "join"
	case roll < 16 && !cell.deleted:
		c.revealed[cell.id] = true
		w.asTeacher(c, "decide", `"cell": %q, "revealed": true`, cell.id)
		return "reveal"
	case roll < 21 && !c.cells[4].deleted:
		c.each = 1 + w.IntN(3)
		w.asTeacher(c, "decide", `"cell": %q, "each": %d`, c.cells[4].id, c.each)
		return "ask for more or fewer points"
	case roll < 46 && !c.ended:
		return w.edit(c)
	}
	return w.answer(c, s, cell)
}

// disagreement says where a board, a phone or the CSV differs from the model. Only the phones may lag.
func (w *classWalk) disagreement() (err error) {
	for _, c := range w.classes {
		err = cmp.Or(err, c.checkResults())
		for _, cell := range slices.DeleteFunc(slices.Clone(c.cells), func(cell modelCell) bool { return cell.deleted }) {
			err = cmp.Or(err, c.checkBoard(cell))
			for _, s := range c.seated() {
				for deadline := time.Now().Add(time.Minute); s.checkPhone(cell) != nil && time.Now().Before(deadline); {
					time.Sleep(5 * time.Millisecond)
				}
				if err = cmp.Or(err, s.checkPhone(cell)); err != nil {
					return err
				}
			}
		}
	}
	return err
}

func TestBoardPhonesAndResultsAgreeOnRandomWalks(t *testing.T) {
	const steps = 120
	taken := map[string]int{}
	for _, seed := range []uint64{0, 1, 2, 3, 60} { // the last brings back a revealed activity
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &classWalk{Rand: rand.New(rand.NewPCG(seed, 22)), t: t}
			w.site, w.restart = restartable(t)
			var path []string
			for i := range steps {
				switch i {
				case 0, steps * 2 / 3:
					path = append(path, "start a class")
					w.startClass()
				case steps * 3 / 4:
					path, w.classes[0].ended = append(path, "end the first class"), true
					w.asTeacher(w.classes[0], "decide", `"end": true`)
				default:
					path = append(path, w.step())
				}
				taken[path[i]]++
				if err := w.disagreement(); err != nil || t.Failed() {
					t.Fatalf("after %s: %v", strings.Join(path, ", "), err)
				}
			}
		})
	}
	if len(taken) != 22 {
		t.Errorf("the walks took only these steps: %v", taken)
	}
}

func TestOnlyTheLeadingDeviceTurnsThePhones(t *testing.T) {
	teacher := startClassOn(openSite(t, Config{}), classNotebook)
	turn := func(device, cell string, presenting bool, want string) {
		t.Helper()
		teacher.does("decide", `{"slide": [%q], "device": %q, "presenting": %t}`, cell, device, presenting)
		teacher.does("open", "{}").has(http.StatusOK, `"slide":["`+want+`"]`)
	}
	turn("lectern", "poll", true, "poll")
	turn("phone", "fit", false, "poll")
	turn("phone", "why", true, "why")
	turn("lectern", "fit", false, "why")
	teacher.does("decide", `{"device": "phone", "sign_off": true}`)
	turn("lectern", "fit", false, "fit")
	turn("phone", "poll", false, "poll") // the lectern neither presents nor is connected
}

func TestTheCountOfThoseHereFalls(t *testing.T) {
	teacher := startClassOn(openSite(t, Config{}), classNotebook)
	screen := teacher.listen()
	ctx, leave := context.WithCancel(t.Context())
	teacher.newStudent().listen()
	teacher.newStudent().listenUntil(ctx)
	screen.hears("room", `"connected":2`)
	leave()
	reply{t: t, status: http.StatusOK, body: screen.hears("room", `"connected":1`)}.has(http.StatusOK, `"students":2`)
	teacher.does("seats", `{"remove": [1]}`).has(http.StatusOK, `[{"number":2,"answered":0,"connected":false}]`)
	screen.hears("room", `"connected":0`)
}
