package lessontest

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"marginalia/models/analysis/sentence"
	"marginalia/static"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// exhibitChecks holds, by address, what checks the words beside each figure of the gallery.
func exhibitChecks() map[string]func(*passage, figure) {
	checks := maps.Clone(regressionExhibits)
	maps.Copy(checks, classifierExhibits)
	maps.Copy(checks, furtherExhibits)
	maps.Copy(checks, tableExhibits)
	return checks
}

func TestGallery(t *testing.T) {
	gallery, err := static.Gallery()
	if err != nil {
		t.Fatal(err)
	}
	checks := exhibitChecks()
	if len(gallery) != len(checks) {
		t.Errorf("%d exhibits have %d checks", len(gallery), len(checks))
	}
	for _, exhibit := range gallery {
		t.Run(exhibit.Name, func(t *testing.T) {
			if len(exhibit.Cells) != 2 || len(exhibit.Slides()) != 1 || checks[exhibit.Name] == nil {
				t.Fatal("an exhibit is words beside a figure, with a check")
			}
			l := audit(t, exhibit.Notebook)
			words, f := l.text("words"), l.figure(exhibit.Cells[1].ID)
			if summary, _, _ := strings.Cut(words.cell.Text, "\n\n"); strings.ContainsAny(summary, "$*[`") {
				t.Errorf("the summary %q is not plain text", summary)
			}
			for _, link := range regexp.MustCompile(`\]\(gallery/(.*?)\)`).FindAllStringSubmatch(words.cell.Text, -1) {
				if checks[link[1]] == nil {
					t.Errorf("there is no exhibit %s", link[1])
				}
			}
			f.opensClean()
			for later := f; later.Cell.Step < len(later.Cell.Steps); later.opensClean() {
				later = later.next()
			}
			checks[exhibit.Name](words, f)
		})
	}
}

func (f figure) opensClean() {
	if warnings := sentence.Warnings(f.Evaluation); warnings != nil || len(f.Succeeded()) != len(f.Fits) {
		f.Errorf("%d of %d fits succeed, with the warnings %v", len(f.Succeeded()), len(f.Fits), warnings)
	}
	for _, fit := range f.Fits {
		if !f.View.Holds(fit.Data.Points...) {
			f.Errorf("%s has points out of view", fit.Label)
		}
	}
	if f.Cell.Tab == "" {
		return
	}
	panel, err := tabview.Open(f.Context(), f.Evaluation, f.Cell.Tab, nil)
	if err != nil || !slices.Contains(tabview.OfferedTabs(f.Evaluation), f.Cell.Tab) {
		f.Fatalf("the tab does not open: %v", err)
	}
	var page strings.Builder
	if err := tabview.Body(panel, ui.Screen{}).Render(f.Context(), &page); err != nil {
		f.Fatal(err)
	}
	if notice := regexp.MustCompile(`class="notice">[^<]*`).FindString(page.String()); notice != "" {
		f.Errorf("the tab warns: %s", notice)
	}
}
