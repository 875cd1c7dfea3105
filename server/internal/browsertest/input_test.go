package browsertest

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// xy is a place, in pixels of the window or in the data's units.
type xy struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (p xy) plus(x, y float64) xy { return xy{p.X + x, p.Y + y} }

func (p xy) toward(q xy, share float64) xy { return p.plus(share*(q.X-p.X), share*(q.Y-p.Y)) }

// reach scrolls to an element, and returns its middle once nothing covers that.
func (b *tab) reach(selector string) (middle xy) {
	b.t.Helper()
	b.see(selector)
	b.eventually(func() (err error) {
		middle, err = attempt[xy](b, `{
			middle(element) {
				const box = element.getBoundingClientRect();
				const at = {x: box.x + box.width / 2, y: box.y + box.height / 2};
				return (element.closest('label, svg') ?? element).contains(document.elementFromPoint(at.x, at.y)) && at;
			},
			async reach(element) {
				if (this.middle(element)) return this.middle(element);
				element.scrollIntoView({block: 'center', inline: 'center'});
				await frame();
				if (!this.middle(element)) throw new Error('something covers ' + $1);
				return this.middle(element);
			},
		}.reach(shown($1))`, selector)
		return err
	})
	return middle
}

func (b *tab) mouse(kind input.DispatchMouseEventType, at xy) {
	b.t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1}
	if kind == chromedp.MouseReleased {
		event.Buttons = 0
	}
	call(b, input.DispatchMouseEvent, event)
}

func (b *tab) hover(at xy) {
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MouseMoved, X: at.X, Y: at.Y})
}

func (b *tab) clickAt(at xy) {
	b.t.Helper()
	b.mouse(chromedp.MousePressed, at)
	b.mouse(chromedp.MouseReleased, at)
}

// press clicks an element and does not wait for what follows.
func (b *tab) press(selector string) {
	b.t.Helper()
	b.clickAt(b.reach(selector))
}

// click clicks each element in turn, and waits for the page to catch up with each.
func (b *tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.press(selector)
		b.settle()
	}
}

// pull presses and moves the mouse, and leaves its button down.
func (b *tab) pull(from, to xy) {
	b.t.Helper()
	b.mouse(chromedp.MousePressed, from)
	for step := 1.0; step <= 4; step++ {
		b.mouse(chromedp.MouseMoved, from.toward(to, step/4))
	}
}

func (b *tab) drag(from, to xy) {
	b.t.Helper()
	b.pull(from, to)
	b.mouse(chromedp.MouseReleased, to)
	b.settle()
}

func (b *tab) wheel(at xy, down float64, modifiers chromedp.Modifier) {
	// A zero would be left out of the message, which must have both deltas.
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MouseWheel, X: at.X, Y: at.Y, DeltaX: 1e-9, DeltaY: down, Modifiers: int64(modifiers)})
}

func (b *tab) keys(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...))))
}

// command presses an editing shortcut. It names the command too, because on macOS the keys alone do nothing.
func (b *tab) command(key, name string) {
	for _, kind := range []input.DispatchKeyEventType{kb.KeyRawDown, kb.KeyUp} {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key, Modifiers: int64(chromedp.ModifierCtrl), Commands: []string{name}})
	}
}

// fill replaces a field's text, and stays in the field.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.press(selector)
	b.command("a", "selectAll")
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// enter fills a field and confirms it.
func (b *tab) enter(selector, text string) {
	b.t.Helper()
	b.fill(selector, text)
	b.keys(kb.Enter)
	b.settle()
}

// choose picks an option by its first letters. Typed, they would be forgotten halfway on a busy machine.
func (b *tab) choose(selector, option string) {
	b.t.Helper()
	b.see(selector)
	b.until(`((list) => {
		const option = [...list.options].find(({text}) => text.startsWith($2));
		list.focus();
		if (!option || option.selected) return option;
		option.selected = true;
		return ['input', 'change'].map((type) => list.dispatchEvent(new Event(type, {bubbles: true})));
	})(shown($1))`, selector, option)
	b.until("shown($1)?.selectedOptions[0].text.startsWith($2)", selector, option)
	b.settle()
}

// tabTo presses Tab until an element has the focus.
func (b *tab) tabTo(selector string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	for range 100 {
		if b.keys(kb.Tab, modifiers...); eval[bool](b, "all($1).includes(document.activeElement)", selector) {
			return
		}
	}
	b.t.Fatalf("Tab never reaches %s", selector)
}

func phone(b *tab) {
	b.resize(390, 844, true)
	call(b, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 2})
}

func (b *tab) touch(kind input.DispatchTouchEventType, fingers ...xy) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	for i, finger := range fingers {
		points = append(points, &input.TouchPoint{X: finger.X, Y: finger.Y, ID: new(float64(i))})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (b *tab) tap(at xy) {
	b.t.Helper()
	b.touch("touchStart", at)
	b.touch("touchEnd")
	b.settle()
}

// swipe moves each finger from one place to another.
func (b *tab) swipe(from, to []xy) {
	b.t.Helper()
	b.touch("touchStart", from...)
	for step := 1.0; step <= 6; step++ {
		now := slices.Clone(from)
		for i := range now {
			now[i] = from[i].toward(to[i], step/6)
		}
		b.touch("touchMove", now...)
	}
	b.touch("touchEnd")
	b.settle()
}

// file writes a file for the browser to be given.
func (b *tab) file(name, content string) string {
	path := filepath.Join(b.t.TempDir(), name)
	check(b.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (b *tab) drop(path, selector string) {
	b.t.Helper()
	at := b.reach(selector)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data})
	}
}

// await does something, and returns the first such event after it.
func await[E any](b *tab, event cdp.Event[E], cause func()) (heard E) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	events := chromedp.Events(ctx, event)
	cause()
	for first, err := range events {
		check(b.t, err)
		heard = first
		break
	}
	return heard
}

// pickFile clicks a button, and gives a file to the chooser that it opens.
func (b *tab) pickFile(button, path string) {
	b.t.Helper()
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	chooser := await(b, page.FileChooserOpened, func() { b.press(button) })
	call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, BackendNodeID: chooser.BackendNodeID})
}

// download clicks a button, and returns the path and content of the file that arrives.
func (b *tab) download(button string) (path, content string) {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", BrowserContextID: b.profile(), DownloadPath: folder})
	check(b.t, err)
	b.press(button)
	b.eventually(func() error {
		files, _ := filepath.Glob(filepath.Join(folder, "[^.]*")) // the pattern is sound
		if len(files) != 1 || filepath.Ext(files[0]) == ".crdownload" {
			return os.ErrNotExist
		}
		path = files[0]
		bytes, err := os.ReadFile(path)
		if content = string(bytes); content == "" {
			return os.ErrNotExist // the name is taken before the content is moved in
		}
		return err
	})
	return path, content
}
