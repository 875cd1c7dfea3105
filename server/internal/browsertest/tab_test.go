package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"marginalia/models/notebook"
)

// patience bounds each wait. It is only ever used up by a test that fails.
const patience = 45 * time.Second

// tab is one page in the browser. Its selectors are CSS, and after a | the text that the element must hold.
type tab struct {
	*site
	ctx context.Context

	mutex     sync.Mutex
	problems  []string
	tolerated []string
}

// visit opens an address in a fresh profile.
func (s *site) visit(address string, setups ...func(*tab)) *tab {
	s.t.Helper()
	b := s.newTab(chromium(s.t), chromedp.WithNewBrowserContext())
	for _, setup := range setups {
		setup(b)
	}
	b.navigate(address)
	return b
}

// sibling opens an address in another tab of the same profile.
func (b *tab) sibling(address string) *tab {
	b.t.Helper()
	other := b.newTab(b.ctx, chromedp.WithExistingBrowserContext(b.profile()))
	other.navigate(address)
	return other
}

func (b *tab) profile() cdp.BrowserContextID { return chromedp.FromContext(b.ctx).BrowserContextID }

func (s *site) newTab(parent context.Context, profile chromedp.ContextOption) *tab {
	s.t.Helper()
	b := &tab{site: s}
	ctx, closeTab := chromedp.NewContext(parent, profile, chromedp.WithListener(b.hear))
	b.ctx = ctx
	s.t.Cleanup(func() {
		if s.t.Failed() {
			b.screenshot()
		}
		closeTab()
		b.report()
	})
	check(s.t, chromedp.Do(ctx))
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.resize(1280, 800, false)
	return b
}

func (b *tab) hear(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.problems = append(b.problems, "uncaught: "+asJSON(e.ExceptionDetails))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			b.problems = append(b.problems, "console.error: "+asJSON(e.Args))
		}
	case *log.EventEntryAdded:
		// Spares are sent in the background, so one may be under way whenever a test stops its server.
		cutOff := strings.Contains(e.Entry.Text, "net::ERR_") || strings.Contains(e.Entry.Text, "status of 502")
		if e.Entry.Level == "error" && (!cutOff || !strings.Contains(e.Entry.URL, "/ui/spares")) {
			b.problems = append(b.problems, "console: "+e.Entry.Text+" "+e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		address, err := url.Parse(e.Request.URL)
		if err != nil || address.Host != "" && address.Hostname() != "127.0.0.1" && address.Hostname() != classroomHost {
			b.problems = append(b.problems, "request to another host: "+e.Request.URL)
		}
	}
}

// tolerate accepts the line that the browser itself logs for a request that a test makes fail.
func (b *tab) tolerate(text ...string) { b.tolerated = append(b.tolerated, text...) }

func (b *tab) report() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, problem := range slices.Compact(b.problems) {
		if !slices.ContainsFunc(b.tolerated, func(text string) bool { return strings.Contains(problem, text) }) {
			b.t.Errorf("%.600s", problem)
		}
	}
}

func (b *tab) screenshot() {
	folder := os.Getenv("MARGINALIA_SHOTS")
	if folder == "" {
		return
	}
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot()); err == nil {
		_ = os.WriteFile(filepath.Join(folder, strings.ReplaceAll(b.t.Name(), "/", "-")+".png"), picture, 0o600) // the test has failed already
	}
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	check(b.t, err)
	return result
}

// helpers are in scope for every script.
const helpers = `
	const all = (query) => {
		const [css, text = ''] = query.split('|');
		return [...document.querySelectorAll(css)].filter((element) => element.textContent.includes(text));
	};
	const shown = (query) => all(query).find((element) => element.checkVisibility({visibilityProperty: true}));
	const frame = () => new Promise(requestAnimationFrame);
	// The page's own state is in its bundle. Other modules are loaded afresh, from their sources.
	const module = (name) => import(/(document|views?|storage)\.js/.test(name)
		? document.querySelector('body > script[type=module]').src : '/sources/js/' + name);
`

func attempt[T any](b *tab, expression string, args ...any) (T, error) {
	for i, arg := range slices.Backward(args) {
		expression = strings.ReplaceAll(expression, fmt.Sprintf("$%d", i+1), asJSON(arg))
	}
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T]("(async () => {"+helpers+"return "+expression+"})()", chromedp.EvalAwaitPromise))
}

// eval returns the value of a JavaScript expression, in which $1, $2, … stand for the arguments.
func eval[T any](b *tab, expression string, args ...any) T {
	b.t.Helper()
	value, err := attempt[T](b, expression, args...)
	check(b.t, err)
	return value
}

// eventually polls until a probe returns no error.
func (b *tab) eventually(probe func() error) {
	b.t.Helper()
	deadline := time.Now().Add(patience)
	for tick := time.Tick(15 * time.Millisecond); ; <-tick {
		if err := probe(); err == nil {
			return
		} else if time.Now().After(deadline) {
			b.t.Fatal(err)
		}
	}
}

func (b *tab) until(condition string, args ...any) {
	b.t.Helper()
	b.eventually(func() error {
		holds, err := attempt[bool](b, "Boolean("+condition+")", args...)
		if err == nil && !holds {
			err = fmt.Errorf("never true: %s %.300s", condition, asJSON(args))
		}
		return err
	})
}

func (b *tab) see(selector string) {
	b.t.Helper()
	b.until("shown($1)", selector)
}

func (b *tab) gone(selector string) {
	b.t.Helper()
	b.until("!shown($1)", selector)
}

// settle waits until every cell and tab shows the notebook as it is. A resize is noticed only after a frame.
func (b *tab) settle() {
	b.t.Helper()
	const idle = "!document.querySelector('[aria-busy=true], #notebook:not([data-ready])')"
	b.until(idle + " && await frame() && await frame() && " + idle)
}

func (b *tab) navigate(address string) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, chromedp.Navigate(address)))
	b.settle()
}

func (b *tab) reload() {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, chromedp.Reload()))
	b.settle()
}

func (b *tab) resize(width, height int64, mobile bool) {
	call(b, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1, Mobile: mobile})
}

// before is a setup that runs a script ahead of the page's own.
func before(script string) func(*tab) {
	return func(b *tab) {
		call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	}
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return eval[int](b, "all($1).length", selector)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, "all($1).map((element) => element.textContent).join(' ')", selector)
}

func (b *tab) value(selector string) string {
	b.t.Helper()
	b.see(selector)
	return eval[string](b, "shown($1).value", selector)
}

func (b *tab) focused(selector string) {
	b.t.Helper()
	b.until("all($1).includes(document.activeElement)", selector)
}

func (b *tab) address() string { return eval[string](b, "location.href") }

// book returns the notebook that the page holds.
func (b *tab) book() notebook.Notebook {
	b.t.Helper()
	return eval[notebook.Notebook](b, "JSON.parse(JSON.stringify((await module('core/document.js')).notebook))")
}

func (b *tab) cell(id string) (notebook.Cell, notebook.Data) {
	b.t.Helper()
	book := b.book()
	cell, err := book.Cell(id)
	check(b.t, err)
	return cell, book.Data[cell.Data]
}

// points leaves out the rows that they came from.
func (b *tab) points(id string) []notebook.Point {
	b.t.Helper()
	_, data := b.cell(id)
	for i := range data.Points {
		data.Points[i].Row, data.Points[i].Name = 0, ""
	}
	return data.Points
}

// saved waits until the browser's storage holds the notebook as it is.
func (b *tab) saved() {
	b.t.Helper()
	b.until(`JSON.stringify((await (await module('keeping/storage.js')).read(new URLSearchParams(location.search).get('n') ?? ''))?.notebook)
		=== JSON.stringify((await module('core/document.js')).notebook)`)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %.1500s\nwant %.1500s", what, asJSON(got), asJSON(want))
	}
}

func contains(t *testing.T, what, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("%s lacks %q: %.600s", what, part, text)
	}
}
