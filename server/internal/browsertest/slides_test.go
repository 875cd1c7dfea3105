package browsertest

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/static"
	"marginalia/views/tabview"
)

// overflows lists what a slide cuts off or scrolls, and by how many pixels.
const overflows = `(() => {
	const page = document.documentElement, found = [], slack = 3;
	const height = (query) => Math.round(all(query).reduce((sum, part) => sum + part.getBoundingClientRect().height, 0));
	const parts = {words: '.current.beside', 'note and tasks': '.current .intro', margin: '.current .margin',
		figure: '.current .stage', tab: '.current .panel'};
	if (page.scrollHeight > page.clientHeight) {
		const heights = Object.entries(parts).filter(([, query]) => height(query)).map(([name, query]) => name + ' ' + height(query));
		found.push('the slide is ' + (page.scrollHeight - page.clientHeight) + ' px too tall (' + heights.join(', ') + ')');
	}
	if (page.scrollWidth > page.clientWidth) found.push('the slide is ' + (page.scrollWidth - page.clientWidth) + ' px too wide');
	for (const part of all('.current *:not(svg, svg *, .katex *, input, select, textarea, .plot, .subject, .unseen, .menu *)')) {
		const style = getComputedStyle(part);
		if (!part.checkVisibility() || style.overflowX === 'visible' && !part.matches('.margin, .intro, .panel, .pane, .prose')) continue;
		const name = '<' + [part.localName, ...part.classList].join('.') + '> “' + (part.dataset.tex ?? part.textContent).trim().slice(0, 50) + '”';
		const [across, down] = [part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight];
		if (across > slack) found.push(name + ' is ' + across + ' px too wide');
		if (down > slack && style.overflowY === 'auto') found.push(name + ' scrolls by ' + down + ' px');
	}
	return found;
})()`

// TestShippedSlidesFit measures one notebook with -run 'TestShippedSlidesFit/least-squares'.
// With -v it says which slides had to be reduced.
func TestShippedSlidesFit(t *testing.T) {
	course, err := static.Lessons()
	check(t, err)
	for _, n := range course {
		t.Run(n.Lesson, func(t *testing.T) { measureSlides(t, "lessons/"+n.Lesson, n) })
	}
	gallery, err := static.Gallery()
	check(t, err)
	for _, exhibit := range gallery {
		t.Run("gallery-"+exhibit.Name, func(t *testing.T) { measureSlides(t, "gallery/"+exhibit.Name, exhibit.Notebook) })
	}
}

func measureSlides(t *testing.T, address string, n *notebook.Notebook) {
	s := serve(t)
	b := s.visit(s.root+address, windowed)
	b.click(action("present"))
	for i, slide := range n.Slides() {
		b.see(fmt.Sprintf("#slide-number|%d of", i+1))
		last := slide[len(slide)-1]
		for _, answered := range []bool{false, true} {
			if answered && !b.answerAll(slide) {
				continue
			}
			for step := 1; step <= max(1, len(last.Steps)); step++ {
				for _, tab := range tabsOf(t, b.showStep(n, last, step), slide) {
					if last.HasFigure() {
						b.set(last.ID, map[string]any{"cell.tab": tab})
					}
					b.measureSlide(fmt.Sprintf("slide %d (%s), step %d, tab %q, answered %t", i+1, last.ID, step, tab, answered))
				}
			}
		}
		for range 20 {
			if b.keys(kb.PageDown); !eval[bool](b, "!!shown($1)", slot(last.ID)) || last.ID == n.Cells[len(n.Cells)-1].ID {
				break
			}
		}
	}
}

// showStep sets a figure to a step, and returns a notebook of that figure alone as it then is.
func (b *tab) showStep(n *notebook.Notebook, cell notebook.Cell, step int) *notebook.Notebook {
	sets := n.Data
	if len(cell.Steps) > 1 {
		b.click(fmt.Sprintf("%s.dots [data-step='%d']", slot(cell.ID), step))
		var err error
		cell, sets, err = cell.AtStep(step, n.Data)
		check(b.t, err)
	}
	return &notebook.Notebook{Cells: []notebook.Cell{cell}, Data: sets}
}

func (b *tab) measureSlide(what string) {
	b.t.Helper()
	for _, size := range [][2]int64{{1280, 720}, {1920, 1080}} {
		b.resize(size[0], size[1], false)
		b.until("innerWidth === $1 && await document.fonts.ready && await frame()", size[0])
		b.settle()
		for _, problem := range eval[[]string](b, overflows) {
			b.t.Errorf("%s, at %d×%d: %s", what, size[0], size[1], problem)
		}
		if scale := eval[float64](b, "Number(document.documentElement.style.getPropertyValue('--slide-scale'))"); scale < 1 {
			b.t.Logf("%s, at %d×%d: reduced to %.0f%%", what, size[0], size[1], 100*scale)
		}
	}
}

func (b *tab) set(id string, changes map[string]any) {
	b.t.Helper()
	eval[bool](b, "(await module('cell/cell_view.js')).views.get($1).set($2)", id, changes)
}

// answerAll gives each question its longest wrong guess, which takes the most room. It reports whether there was one.
func (b *tab) answerAll(slide []notebook.Cell) (found bool) {
	for _, cell := range slide {
		if cell.Type != notebook.Question {
			continue
		}
		guess, chosen := "A guess of a few words", 0
		for i, choice := range cell.Choices {
			if i+1 != cell.Correct && (chosen == 0 || len(choice) > len(guess)) {
				guess, chosen = choice, i+1
			}
		}
		b.set(cell.ID, map[string]any{"cell.guess": guess, "cell.chosen": chosen, "cell.revealed": true})
		found = true
	}
	return found
}

var bold = regexp.MustCompile(`\*\*([^*]+)\*\*`)

// tabsOf lists the tab that is open on a slide, which may be none, and those that its words name in bold.
func tabsOf(t *testing.T, n *notebook.Notebook, slide []notebook.Cell) []string {
	figure := n.Cells[0]
	names := []string{figure.Tab}
	if !figure.HasFigure() {
		return names
	}
	e, err := analysis.Evaluate(t.Context(), figure, n.Data)
	check(t, err)
	words := ""
	for _, cell := range slide {
		words += cell.Text + "\n" + cell.Answer + "\n"
	}
	if figure.Step > 0 {
		words += figure.Steps[figure.Step-1].Text + "\n"
	}
	for _, task := range figure.Tasks {
		words += task.Text + "\n"
	}
	for _, match := range bold.FindAllStringSubmatch(words, -1) {
		name, _ := lists.Find(tabview.OfferedTabs(e), func(name string) bool {
			return tabview.Title(name) == match[1] || tabview.Group(name) == match[1]
		})
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
