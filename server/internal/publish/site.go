// Package publish makes a site of plain files, whose pages ask an engine in the browser what they would ask a server.
package publish

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/server/internal/web"
	"marginalia/static"
	"marginalia/views"
	"marginalia/views/site"
	"marginalia/views/tabview"
)

// Notebook is one to publish. Its name becomes its address.
type Notebook struct {
	Name string
	*notebook.Notebook
}

// publication is a site in the making.
type publication struct {
	site.Published
	files  Files
	embeds []views.EmbedList
}

func newPublication(engine Engine) *publication {
	p := &publication{files: Files{}}
	folder := "engine/" + engine.Files().digest() + "/"
	for name, content := range engine.Files() {
		p.files[folder+name] = content
	}
	for name, content := range static.Files() {
		if path.Ext(name) != ".json" {
			p.files[static.URL(name)] = content
		}
	}
	p.Engine = site.Engine{
		Light: site.Download{Address: folder + lightFile, Size: len(engine.Light)},
		Whole: site.Download{Address: folder + wholeFile, Size: len(engine.Whole)},
		Glue:  folder + glueFile, Worker: static.URL("bundle/worker.js"),
	}
	p.Policy = strings.Replace(web.Policy, "script-src 'self'",
		"worker-src 'self' blob:; script-src 'self' 'wasm-unsafe-eval'", 1)
	return p
}

// Site returns a site of the given notebooks, or without any the whole product.
func Site(ctx context.Context, engine Engine, given []Notebook) (Files, error) {
	p := newPublication(engine)
	var err error
	if p.OnlyNotebooks = len(given) > 0; p.OnlyNotebooks {
		err = p.addGiven(ctx, given)
	} else {
		err = p.addProduct(ctx)
	}
	if err != nil {
		return nil, err
	}
	if err := p.add(ctx, "embeds", views.Embeds(p.embeds)); err != nil {
		return nil, err
	}
	p.files[".nojekyll"] = nil // GitHub Pages then serves the files as they are
	return p.files, p.addServiceWorker()
}

func (p *publication) addProduct(ctx context.Context) error {
	starter, err := analysis.Starter()
	if err != nil {
		return err
	}
	if err := p.addPage(ctx, "", views.Page{Notebook: starter, Home: true}); err != nil {
		return err
	}
	if err := p.addLessons(ctx); err != nil {
		return err
	}
	return p.addGallery(ctx)
}

func (p *publication) addLessons(ctx context.Context) error {
	course, err := static.Lessons()
	if err != nil {
		return err
	}
	for _, lesson := range course {
		if err := p.addWithEmbeds(ctx, "lessons/"+lesson.Lesson, views.Page{Notebook: lesson}); err != nil {
			return err
		}
	}
	cards, err := views.LessonCards(ctx, course)
	if err != nil {
		return err
	}
	return p.add(ctx, "lessons", views.Lessons(cards))
}

func (p *publication) addGallery(ctx context.Context) error {
	gallery, err := static.Gallery()
	if err != nil {
		return err
	}
	for _, exhibit := range gallery {
		if err := p.addWithEmbeds(ctx, "gallery/"+exhibit.Name, views.Page{Notebook: exhibit.Notebook}); err != nil {
			return err
		}
	}
	cards, err := views.GalleryCards(ctx, gallery)
	if err != nil {
		return err
	}
	return p.add(ctx, "gallery", views.Gallery(cards))
}

// addGiven gives a lone notebook the home page too, and several a list there.
func (p *publication) addGiven(ctx context.Context, given []Notebook) error {
	var pages []views.Page
	names := addressNames{}
	for _, one := range given {
		page, err := givenPage(one, names)
		if err == nil {
			err = p.addWithEmbeds(ctx, page.Address, page)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", one.Name, err)
		}
		pages = append(pages, page)
	}
	if len(pages) == 1 {
		return p.addPage(ctx, "", pages[0])
	}
	return p.add(ctx, "", views.Notebooks(pages))
}

// givenPage is the one way in for a user's notebook.
func givenPage(one Notebook, names addressNames) (views.Page, error) {
	n := withCells(one.ForSharing(), one.Cells...)
	return views.Page{Notebook: n, Home: true, Address: "notebooks/" + names.take(one.Name)}, n.Normalize()
}

// withCells returns a notebook of these cells and of their points alone. It is no lesson's copy, and names no reader.
func withCells(whole *notebook.Notebook, cells ...notebook.Cell) *notebook.Notebook {
	n := *whole
	n.Lesson, n.Author, n.Cells, n.Data = "", "", append([]notebook.Cell{}, cells...), notebook.Sets{}
	for _, cell := range cells {
		for _, key := range append(cell.DataKeys(), cell.SavedKeys()...) {
			n.Data[key] = whole.Data[key]
		}
	}
	return &n
}

func (p *publication) addPage(ctx context.Context, address string, page views.Page) error {
	page.Cells = map[string]*analysis.Evaluation{}
	panels := map[string]*tabview.Panel{}
	for _, cell := range page.Notebook.Cells {
		e, err := overlays.Evaluate(ctx, cell, page.Notebook.Data)
		if err == nil && cell.HasFigure() && cell.Tab != "" {
			panels[cell.ID], err = tabview.Open(ctx, e, cell.Tab, nil)
		}
		if err != nil {
			return err
		}
		page.Cells[cell.ID] = e
	}
	return p.add(tabview.Ahead(ctx, panels), address, views.Notebook(page))
}

const pageFile = "index.html"

// add gives a page a folder of its own, so that its address is the one that a server would give it.
func (p *publication) add(ctx context.Context, address string, page templ.Component) error {
	name, here := path.Join(address, pageFile), p.Published
	here.Depth = strings.Count(name, "/")
	var out bytes.Buffer
	err := page.Render(site.With(ctx, site.Services{Published: &here}), &out)
	p.files[name] = out.Bytes()
	return err
}

// addServiceWorker tells static/js/published/offline.js what the site holds.
func (p *publication) addServiceWorker() error {
	var pages, assets []string
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if folder, isPage := strings.CutSuffix(name, pageFile); isPage {
			pages = append(pages, folder)
		} else if strings.Contains(name, "/") && name != p.Engine.Whole.Address && path.Base(name) != licenceFile {
			assets = append(assets, name)
		}
	}
	contents, err := templ.JSONString(map[string]any{
		"version": p.files.digest(), "pages": pages, "assets": assets, "onDemand": p.Engine.Whole.Address,
		"mark": p.Engine.Glue,
	})
	p.files["sw.js"] = append([]byte("self.publication = "+contents+";\n"), static.Files()["bundle/offline.js"]...)
	return err
}
