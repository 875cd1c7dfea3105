package lessontest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"marginalia/models/analysis"
	"marginalia/models/analysis/sentence"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/static"
	"marginalia/views/cellview"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// syllabus holds the addresses, which must go on working.
var syllabus = []string{
	"least-squares", "outliers-and-ridge", "primal-and-dual", "kernel-ridge",
	"margins-and-slack", "svm-dual-and-kernels", "learning-by-sgd", "choosing-lambda-and-c",
	"bias-and-variance", "many-inputs", "epsilon-tube", "uneven-and-many-classes", "beyond-two-dimensions",
}

func TestEachLessonHasItsParts(t *testing.T) {
	all := course(t)
	if len(all) != len(syllabus) {
		t.Fatalf("%d lessons, want %d", len(all), len(syllabus))
	}
	for i, n := range all {
		if n.Lesson != syllabus[i] {
			t.Errorf("lesson %d is at %s, want %s", i+1, n.Lesson, syllabus[i])
		}
		if file, want := static.In("lessons/")[i], fmt.Sprintf("lessons/%02d-%s.json", i+1, n.Lesson); file != want {
			t.Errorf("%s should be %s", file, want)
		}
		if summary, _, _ := strings.Cut(n.Cells[0].Text, "\n\n"); summary == "" || strings.ContainsAny(summary, "$*[`") {
			t.Errorf("%s: the summary %q is not plain text", n.Lesson, summary)
		}
		for part, is := range map[string]func(notebook.Cell) bool{
			"cover":    func(c notebook.Cell) bool { return c.ID == "cover" && c.HasFigure() },
			"question": func(c notebook.Cell) bool { return c.Correct > 0 && c.Answer != "" },
			"task":     func(c notebook.Cell) bool { return len(c.Tasks) > 0 },
			"moment":   func(c notebook.Cell) bool { return strings.Contains(c.Text+c.Answer, "**In class:**") },
		} {
			if !slices.ContainsFunc(n.Cells, is) {
				t.Errorf("%s has no %s", n.Lesson, part)
			}
		}
		if opening := n.Slides()[0]; !opening[len(opening)-1].HasFigure() {
			t.Errorf("%s does not open on a figure", n.Lesson)
		}
		if i+1 < len(all) {
			if link := fmt.Sprintf("[%s](lessons/%s)", all[i+1].Title, all[i+1].Lesson); !strings.Contains(n.Cells[len(n.Cells)-1].Text, link) {
				t.Errorf("%s does not end with %s", n.Lesson, link)
			}
		}
	}
}

// eachStep gives every state of a notebook's slides that an author saved. A figure reads the numbers of its words.
func eachStep(t *testing.T, name string, n *notebook.Notebook, check func(*testing.T, []*analysis.Evaluation)) {
	for _, slide := range n.Slides() {
		last := slide[len(slide)-1]
		for step := range max(1, len(last.Steps)) {
			t.Run(fmt.Sprintf("%s/%s/%d", name, last.ID, step+1), func(t *testing.T) {
				cell, sets, err := last, n.Data, error(nil)
				if step > 0 {
					cell, sets, err = last.AtStep(step+1, n.Data)
				}
				if err != nil {
					t.Fatal(err)
				}
				cells, err := overlays.EvaluateSlide(t.Context(), append(slices.Clone(slide[:len(slide)-1]), cell), sets)
				if err != nil {
					t.Fatal(err)
				}
				check(t, cells)
			})
		}
	}
}

func eachCell(t *testing.T, check func(t *testing.T, e *analysis.Evaluation)) {
	for _, n := range course(t) {
		eachStep(t, n.Lesson, n, func(t *testing.T, cells []*analysis.Evaluation) {
			for _, e := range cells {
				check(t, e)
			}
		})
	}
}

// shipped returns the lessons and the exhibits, by their addresses.
func shipped(t *testing.T) map[string]*notebook.Notebook {
	gallery, err := static.Gallery()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]*notebook.Notebook{}
	for _, exhibit := range gallery {
		all["gallery/"+exhibit.Name] = exhibit.Notebook
	}
	for _, n := range course(t) {
		all["lessons/"+n.Lesson] = n
	}
	return all
}

func TestEveryLiveNumberOnShowHasAValue(t *testing.T) {
	for name, n := range shipped(t) {
		eachStep(t, name, n, func(t *testing.T, cells []*analysis.Evaluation) {
			figure := cells[len(cells)-1]
			for _, e := range cells {
				shown := e.Cell
				shown.Steps = shown.Steps[:shown.Step]
				for _, mention := range notebook.Mentions(shown) {
					if reading, _ := figure.Reading(mention); reading == analysis.NoReading {
						t.Errorf("{{%s}} in %s has no value", mention, e.Cell.ID)
					}
				}
			}
		})
	}
}

func TestFiguresStandAtTheirFirstStep(t *testing.T) {
	for name, n := range shipped(t) {
		for _, cell := range n.Cells {
			start, sets, err := cell.AtStep(1, n.Data)
			if err == nil && (!reflect.DeepEqual(start, cell) || !reflect.DeepEqual(sets[cell.Data], n.Data[cell.Data])) {
				t.Errorf("%s: %s differs from its first step", name, cell.ID)
			}
		}
	}
}

func TestTheSVMLessonsWarnOfOtherNotation(t *testing.T) {
	for _, name := range []string{"margins-and-slack", "svm-dual-and-kernels", "learning-by-sgd"} {
		words := ""
		for _, cell := range shipped(t)["lessons/"+name].Cells {
			words += cell.Text
		}
		if !strings.Contains(words, `write $\theta$ for $w$`) || !strings.Contains(words, "have $C$ backwards") {
			t.Errorf("%s does not say how other notes differ", name)
		}
	}
}

// shownPanels opens every tab that a reader can.
func shownPanels(t *testing.T, e *analysis.Evaluation) (panels []*tabview.Panel) {
	if !e.Cell.HasFigure() {
		return nil
	}
	for _, tab := range tabview.OfferedTabs(e) {
		panel, err := tabview.Open(t.Context(), e, tab, nil)
		if err != nil || panel.Obstacle != nil {
			t.Fatal(tab, err, panel.Obstacle)
		}
		panels = append(panels, panel)
	}
	return panels
}

func TestCellsStartCleanAndUnsolved(t *testing.T) {
	eachCell(t, func(t *testing.T, e *analysis.Evaluation) {
		if warnings := sentence.Warnings(e); warnings != nil {
			t.Error(warnings)
		}
		for _, p := range shownPanels(t, e) {
			var page strings.Builder
			if err := tabview.Body(p, ui.Screen{}).Render(t.Context(), &page); err != nil {
				t.Fatal(err)
			}
			// The cell called scale is there to show SGD falling short.
			if notice := regexp.MustCompile(`class="notice">[^<]*|loses every digit`).FindString(page.String()); notice != "" && e.Cell.ID != "scale" {
				t.Errorf("a tab warns: %s", notice)
			}
		}
		if e.Cell.Guess != "" || slices.ContainsFunc(e.Solved, func(s analysis.TaskState) bool { return s.Solved }) {
			t.Error("the reader's work is already done")
		}
		for _, p := range e.Data.Points {
			if !e.View.Holds(p) {
				t.Errorf("%v is out of view", p)
			}
		}
	})
}

func TestBuiltInDataIsUnchangedAndCredited(t *testing.T) {
	for _, n := range course(t) {
		for key, data := range n.Data {
			from := data.Source
			if from == nil {
				continue
			}
			set, err := dataset.LoadWithKnob(from.Name, from.Size, from.Noise, uint64(from.Seed), from.Knob)
			if err != nil {
				t.Fatal(err)
			}
			want, err := notebook.NewData("", set)
			if err != nil {
				t.Fatal(err)
			}
			samePoint := func(a, b notebook.Point) bool {
				return a.X == b.X && a.Y == b.Y && a.Inputs == b.Inputs && a.Class == b.Class
			}
			if data.Credit != set.Credit || !slices.EqualFunc(data.Points, want.Points, samePoint) {
				t.Errorf("%s: %s differs from %s", n.Lesson, key, from.Name)
			}
		}
	}
}

var texSpan = regexp.MustCompile(`<span class="tex( display)?"[^>]* data-tex="([^"]*)"[^>]*>(?:[^<]|<span data-measure[^>]*>[^<]*</span>)*</span>`)

var tag = regexp.MustCompile(`<[^>]*>`)

const typesetAll = `
const katex = require('../../../static/third_party/katex/katex.min.js');
for (const { Source, Display } of JSON.parse(require('fs').readFileSync(0, 'utf8'))) {
  try {
    katex.renderToString(Source, { displayMode: Display, strict: 'error' });
  } catch (error) {
    console.log(Source, error.message);
  }
}`

func TestEveryFormulaTypesets(t *testing.T) {
	type formula struct {
		Source  string
		Display bool
	}
	var formulas []formula
	eachCell(t, func(t *testing.T, e *analysis.Evaluation) {
		var page bytes.Buffer
		e.Cell.Guess, e.Cell.Revealed = "shows the answer", true
		err := cellview.Cell(e, ui.Screen{Outline: &notebook.Cell{}}).Render(t.Context(), &page)
		for _, p := range shownPanels(t, e) {
			if err == nil {
				err = tabview.Body(p, ui.Screen{}).Render(t.Context(), &page)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, span := range texSpan.FindAllStringSubmatch(page.String(), -1) {
			formulas = append(formulas, formula{notebook.InMaths.ReplaceAllString(html.UnescapeString(span[2]), "1"), span[1] != ""})
		}
		if stray := regexp.MustCompile(`.{0,30}(\$|\\[a-z]{3}|\*\*).{0,30}`).FindString(tag.ReplaceAllString(texSpan.ReplaceAllString(page.String(), ""), "")); stray != "" {
			t.Errorf("markup is left as text: %s", stray)
		}
	})
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("typesetting needs node")
	}
	input, err := json.Marshal(formulas)
	if err != nil || len(formulas) == 0 {
		t.Fatalf("%d formulas: %v", len(formulas), err)
	}
	node := exec.CommandContext(t.Context(), "node", "-e", typesetAll)
	node.Stdin = bytes.NewReader(input)
	if output, err := node.CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheGuideListsEveryLessonAndMeasure(t *testing.T) {
	guide, err := os.ReadFile("../../../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	names := slices.Clone(syllabus)
	for _, measure := range slices.Concat(analysis.Measures(notebook.Cell{Type: notebook.Regression}), analysis.Measures(notebook.Cell{Type: notebook.SVM})) {
		names = append(names, measure.Name)
	}
	for _, name := range names {
		if !bytes.Contains(guide, []byte("`"+name+"`")) {
			t.Errorf("docs/teaching.md lacks %s", name)
		}
	}
}
