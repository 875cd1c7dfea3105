package browsertest

import (
	"fmt"
	"slices"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views/tabview"
)

// misfits lists the controls of a cell that are cut off, and the labels that lie on one another.
// A table may scroll, so its controls need only be within that.
const misfits = `((cell) => {
	const seen = (css, within = cell) => [...within.querySelectorAll(css)]
		.filter((part) => part.checkVisibility({visibilityProperty: true}) && !part.closest('.unseen'));
	const name = (part) => (part.ariaLabel || part.textContent || part.outerHTML).trim().slice(0, 40);
	const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
	const controls = seen('button, select, summary, label, input:not(label input)').filter((part) => !part.closest('.scroller'));
	const isCut = (part) => {
		const box = part.getBoundingClientRect();
		for (let outer = part.parentElement; cell.contains(outer); outer = outer.parentElement) {
			if ((outer === cell || getComputedStyle(outer).overflow !== 'visible') && !inside(box, outer.getBoundingClientRect())) return true;
		}
		return box.left < 0 || box.right > innerWidth || (part.type !== 'range' && part.scrollWidth > part.clientWidth + 1);
	};
	// The box around a slanted text is far larger than its letters, so those are sampled.
	const along = (text) => {
		const {x, y, width, height} = text.getBBox();
		return Array.from({length: 60}, (_, i) => new DOMPoint(x + width * (i % 20) / 19, y + height * (0.25 + 0.25 * Math.floor(i / 20))));
	};
	const touches = (one, other) => !(one instanceof SVGElement) || along(one).some((at) => {
		const [{x, y}, box] = [at.matrixTransform(other.getCTM().inverse().multiply(one.getCTM())), other.getBBox()];
		return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
	});
	const overlaps = (parts) => parts.map((part) => [part, part.getBoundingClientRect()]).flatMap(([one, a], i, boxes) =>
		boxes.slice(0, i).filter(([other, b]) => !other.contains(one) && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
			Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.25 * Math.min(a.height, b.height, 16) && touches(one, other),
		).map(([other]) => name(one) + ' on ' + name(other)));
	return [
		...controls.filter(isCut).map((part) => name(part) + ' is cut off'),
		...overlaps(controls),
		...seen('svg[data-figure]').flatMap((figure) => overlaps(seen('text', figure))),
		...document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [],
	];
})(shown('.cell'))`

// skeleton is an area's markup without its words and drawings. Areas that share one are audited once.
const skeleton = `[...new Set([...shown($1).querySelectorAll(':not(svg *, .katex *)')].map((part) =>
	[part.tagName, part.getAttribute('class'), part.role, part.type, part.ariaLabel?.replace(/[^a-z]/gi, '')].join()))].join()`

// oneOfEach returns a notebook for every model, and one whose classes have further inputs.
func oneOfEach(t *testing.T) (books []notebook.Notebook) {
	add := func(kind, model, source string) {
		points, err := notebook.Drawn(source, notebook.Source{Name: source, Size: 30, Noise: 0.4, Seed: 1})
		check(t, err)
		book := bookOf(notebook.Cell{ID: "one", Type: kind, Data: "points", Fits: []notebook.Fit{{Model: model}}})
		book.Data["points"] = points
		check(t, book.Normalize())
		books = append(books, book)
	}
	for _, spec := range analysis.Addable(lineCell) {
		add(notebook.Regression, spec.Name, "curve")
	}
	add(notebook.Regression, models.Ridge, "curve")
	books[len(books)-1].Cells[0].Set("kernel", "rbf")
	for _, spec := range analysis.Addable(marginCell) {
		add(notebook.SVM, spec.Name, "overlapping")
	}
	add(notebook.SVM, models.SVM, "overlapping")
	wide := books[len(books)-1].Data["points"].Points
	for i := range wide {
		wide[i].Inputs = models.NewInputs(float64(i%7), float64(i%3+wide[i].Class))
	}
	return books
}

func TestEveryTabOfEveryModelFitsEveryScreen(t *testing.T) {
	const one = "[data-id=one] "
	for _, size := range [][2]int64{{1366, 768}, {1920, 1080}, {390, 664}} {
		t.Run(fmt.Sprint(size[0]), func(t *testing.T) {
			books, isPhone := oneOfEach(t), size[0] < 500
			b := serve(t).open(books[0], sized(size[0], size[1], isPhone), withAxe(t), media("prefers-reduced-motion", "reduce"))
			audited, unseen := map[string]bool{}, tabview.TabNames()
			audit := func(area string) (faults []string) {
				if shape := eval[string](b, skeleton, area); !audited[shape] {
					audited[shape] = true
					// Only colours differ between the themes.
					for theme, rules := range map[string][]string{"light": wcag, "dark": {"color-contrast", "link-in-text-block"}} {
						eval[string](b, "document.documentElement.style.colorScheme = $1", theme)
						faults = append(faults, eval[[]string](b, violations, area, rules)...)
					}
				}
				return faults
			}
			for _, book := range books {
				e, err := analysis.Evaluate(t.Context(), book.Cells[0], book.Data)
				check(t, err)
				eval[bool](b, "(await module('views.js')).views.get('one').set({cell: $1, sets: $2})", e.Cell, e.Sets)
				b.settle()
				const height = "shown('.plot').clientHeight"
				closed := eval[float64](b, height)
				opened := b.eachTab(one, func(name string) {
					b.see("[data-panel=" + name + "] .panel-result")
					if now := eval[float64](b, height); now < 0.85*closed {
						t.Errorf("%s, %s: the figure keeps %g of %g pixels", e.Focus.Label, name, now, closed)
					}
					if !isPhone {
						b.inSight(".plot", wholly)
						b.inSight(".panel", 60)
					}
					// On a phone the figure passes over what scrolls under it.
					eval[bool](b, "!scrollTo(0, 0)")
					for _, fault := range slices.Concat(eval[[]string](b, misfits), audit(".look"), audit(".margin")) {
						t.Errorf("%s, %s: %s", e.Focus.Label, name, fault)
					}
				})
				equal(t, "the tabs of "+e.Focus.Label, slices.Sorted(slices.Values(opened)), slices.Sorted(slices.Values(tabview.OfferedTabs(e))))
				unseen = slices.DeleteFunc(unseen, func(name string) bool { return slices.Contains(opened, name) })
			}
			equal(t, "tabs that no model has", unseen, []string{})
		})
	}
}
