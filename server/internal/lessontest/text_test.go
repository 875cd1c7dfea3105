package lessontest

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"marginalia/models/notebook"
	"marginalia/static"
)

func course(t *testing.T) (all []*notebook.Notebook) {
	t.Helper()
	for _, name := range static.In("lessons/") {
		n, err := notebook.Decode(static.Files()[name])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all = append(all, n)
	}
	return all
}

// lesson keeps track of which of a notebook's numbers, questions and tasks a test has checked.
type lesson struct {
	*testing.T
	notebook *notebook.Notebook
	passages map[string]*passage
}

// passage is all the words of one cell.
type passage struct {
	*testing.T
	cell     notebook.Cell
	words    string
	quoted   []bool
	solved   []bool
	answered bool
	// unread holds the live numbers that nothing has checked, and reached counts the steps that have been gone through.
	unread  []notebook.Mention
	reached int
	// saved holds the points of its steps.
	saved notebook.Sets
}

func open(t *testing.T, name string) *lesson {
	t.Helper()
	all := course(t)
	at := slices.IndexFunc(all, func(n *notebook.Notebook) bool { return n.Lesson == name })
	if at < 0 {
		t.Fatalf("no lesson %q", name)
	}
	return audit(t, all[at])
}

// audit fails the test, at its end, if any of the notebook's numbers, steps, questions or tasks has gone unchecked.
func audit(t *testing.T, n *notebook.Notebook) *lesson {
	l := &lesson{T: t, notebook: n, passages: map[string]*passage{}}
	for _, cell := range l.notebook.Cells {
		words := strings.ReplaceAll(cell.Title+"\n"+strings.Join(cell.Words(), "\n"), "−", "-")
		l.passages[cell.ID] = &passage{
			T: t, cell: cell, words: words, quoted: make([]bool, len(words)), solved: make([]bool, len(cell.Tasks)),
			unread: notebook.Mentions(cell), reached: 1, saved: n.Data,
		}
	}
	t.Cleanup(func() {
		if t.Failed() {
			return
		}
		for _, p := range l.passages {
			p.requireAllChecked()
		}
	})
	return l
}

func (l *lesson) text(id string) *passage {
	l.Helper()
	if l.passages[id] == nil {
		l.Fatalf("no cell %q", id)
	}
	return l.passages[id]
}

const numeral = `\d+(?:,\d{3})*(?:\.\d+)?`

var numerals = regexp.MustCompile(`([Ll]esson |\\t?frac|\{[a-z0-9_]+:|weight_)?` + numeral)

func (p *passage) requireAllChecked() {
	for _, at := range numerals.FindAllStringSubmatchIndex(p.words, -1) {
		number := p.words[at[0]:at[1]]
		// Formulas are full of 0, 1 and 2.
		if algebra := at[2] >= 0 || slices.Contains([]string{"0", "1", "2"}, number); !algebra && !p.quoted[at[0]] {
			p.Errorf("%s: nothing checks the %s in %q", p.cell.ID, number, p.words[max(0, at[0]-30):at[1]])
		}
	}
	if len(p.unread) > 0 {
		p.Errorf("%s: nothing checks the live numbers %v", p.cell.ID, p.unread)
	}
	if p.reached < len(p.cell.Steps) {
		p.Errorf("%s: nothing checks step %d", p.cell.ID, p.reached+1)
	}
	if task := slices.Index(p.solved, false); task >= 0 {
		p.Errorf("%s: nothing solves task %d", p.cell.ID, task+1)
	}
	if p.cell.Type == notebook.Question && !p.answered {
		p.Errorf("%s: nothing checks the right choice", p.cell.ID)
	}
}

// read finds a phrase and returns the numerals that stand at its # signs.
func (p *passage) read(phrase string) (written []string) {
	p.Helper()
	pattern := strings.ReplaceAll(regexp.QuoteMeta(phrase), "#", `(-?`+numeral+`)`)
	at := regexp.MustCompile(pattern).FindStringSubmatchIndex(p.words)
	if at == nil {
		p.Fatalf("%s no longer says %q", p.cell.ID, phrase)
	}
	for i := 2; i < len(at); i += 2 {
		written = append(written, strings.ReplaceAll(p.words[at[i]:at[i+1]], ",", ""))
		for j := at[i]; j < at[i+1]; j++ {
			p.quoted[j] = true
		}
	}
	return written
}

// says requires each number of the phrase to be its value, rounded to the places that are written.
func (p *passage) says(phrase string, values ...float64) {
	p.Helper()
	written := p.read(phrase)
	if len(written) != len(values) {
		p.Fatalf("%q has %d numbers for %d values", phrase, len(written), len(values))
	}
	for i, text := range written {
		_, places, _ := strings.Cut(text, ".")
		if number, err := strconv.ParseFloat(text, 64); err != nil || !near(number, values[i], 0.5*math.Pow10(-len(places))) {
			p.Errorf("%s: %q has %s where the cell gives %g", p.cell.ID, phrase, text, values[i])
		}
	}
}

// live gives the right values of some live numbers, with an accuracy in per cent.
type live map[notebook.Mention]float64

// shows requires live numbers of the passage to read right, to three digits, beside a figure.
func (p *passage) shows(f figure, want live) {
	p.Helper()
	mentioned := notebook.Mentions(p.cell)
	if err := f.Read(p.Context(), mentioned); err != nil {
		p.Fatal(err)
	}
	for mention, value := range want {
		reading, _ := f.Reading(mention)
		number, err := strconv.ParseFloat(strings.NewReplacer("−", "-", "%", "", ",", "").Replace(reading.Text), 64)
		if !slices.Contains(mentioned, mention) || err != nil || !near(number, value, 0.005*math.Abs(value)+1e-9) {
			p.Errorf("%s: {{%s}} reads %s where the cell gives %g", p.cell.ID, mention, reading.Text, value)
		}
		p.unread = slices.DeleteFunc(p.unread, func(other notebook.Mention) bool { return other == mention })
	}
}

// asks returns the number in an instruction, for the test to carry out.
func (p *passage) asks(phrase string) float64 {
	p.Helper()
	number, err := strconv.ParseFloat(p.read(phrase)[0], 64)
	if err != nil {
		p.Fatal(err)
	}
	return number
}

func (p *passage) claims(phrase string, holds bool) {
	p.Helper()
	if p.read(phrase); !holds {
		p.Errorf("%s: it is not true that %q", p.cell.ID, phrase)
	}
}

// answers requires a choice to be both marked right and true.
func (p *passage) answers(choice string, holds bool) {
	p.Helper()
	p.answered = true
	if marked := p.cell.Choices[p.cell.Correct-1]; marked != choice || !holds {
		p.Errorf("%s: %q is marked right, and %q is %t", p.cell.ID, marked, choice, holds)
	}
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func same(a, b float64) bool { return near(a, b, 1e-6*max(1, math.Abs(b))) }
