package pure

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/fastjson"
	"marginalia/models/reuse"
	"marginalia/plots"
	"marginalia/server/internal/web"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// recent holds the latest fits, tabs and drawings of tabs. It only saves work: no answer depends on it.
type recent struct{ *reuse.Store }

func newRecent() recent {
	if runtime.GOARCH == "wasm" { // whose memory never shrinks, and which has one reader
		return recent{&reuse.Store{Capacity: 8 << 20}}
	}
	return recent{&reuse.Store{Capacity: 48 << 20}}
}

// An openTab is a tab's numbers, for any screen, with its drawing for the first screen that asked.
type openTab struct {
	serial       uint64
	screen, html []byte
	// The panel works some things out as it is drawn, so it is drawn for one screen at a time.
	mutex sync.Mutex
	panel *tabview.Panel
}

var tabsOpened atomic.Uint64

// renderPanel computes a tab once for all its readers. They hold no lane while they wait.
func (r recent) renderPanel(j *web.Job) error {
	ctx := j.Ctx
	var screen ui.Screen
	err := j.TryQuickly(func(j *web.Job) (err error) {
		screen, err = takeOutScreen(j)
		return err
	})
	if j.Finish(); err != nil {
		return err
	}
	apart, size := j.Apart(), []byte(ui.AsJSON(screen))
	stream := &web.Stream{Context: j, MediaType: echo.MIMETextHTMLCharsetUTF8}
	defer stream.Close()
	tab, err := reuse.Work[*openTab]{
		Key: j.Key(),
		Run: func(ctx context.Context, tell func(any)) (*openTab, error) {
			tab := &openTab{serial: tabsOpened.Add(1), screen: size}
			return tab, inLane(apart(ctx), func(j *web.Job) error { return r.open(j, tab, screen, tell) })
		},
		Hear: relay(stream),
	}.Do(ctx, r.Store)
	if err != nil {
		return err
	}
	html := tab.html
	if !bytes.Equal(tab.screen, size) {
		html, err = reuse.Work[[]byte]{
			Key: sha256.Sum256(fmt.Appendf(nil, "drawing %d %s", tab.serial, size)),
			Run: func(ctx context.Context, _ func(any)) (html []byte, err error) {
				tab.mutex.Lock()
				defer tab.mutex.Unlock()
				err = inLane(apart(ctx), func(j *web.Job) (err error) {
					html, err = draw(j.Ctx, tab.panel, screen)
					return err
				})
				return html, err
			},
		}.Do(ctx, r.Store)
	}
	switch {
	case err != nil:
		return err
	case stream.Begun():
		stream.Send(html)
		return nil
	}
	return web.Send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, html)
}

func inLane(j *web.Job, handle func(*web.Job) error) error {
	defer j.Finish()
	return j.TryQuickly(handle)
}

// takeOutScreen leaves in a job's body only what a tab's numbers depend on, so that the same tab has the same body
// on every screen.
func takeOutScreen(j *web.Job) (ui.Screen, error) {
	var request struct {
		Cell, Data, Tables, Headings json.RawMessage
		Screen                       ui.Screen
	}
	if err := j.DecodeWith(fastjson.Unmarshal, &request); err != nil {
		return ui.Screen{}, err
	}
	common := request.Screen
	common.Figure, common.PanelWidth, common.Boxes, common.Rows = plots.Size{}, 0, nil, tabs.Browsing{}
	body := fmt.Appendf(make([]byte, 0, len(j.Body)+512), `{"screen":%s`, ui.AsJSON(common))
	names := []string{"cell", "data", "tables", "headings"}
	for i, part := range []json.RawMessage{request.Cell, request.Data, request.Tables, request.Headings} {
		if len(part) > 0 {
			body = append(fmt.Appendf(body, ",%q:", names[i]), part...)
		}
	}
	body = append(body, '}')
	j.Body = body
	return request.Screen, nil
}

func (r recent) open(j *web.Job, tab *openTab, screen ui.Screen, tell func(any)) error {
	e, err := evaluated(analysis.Reusing(j.Ctx, r.Store), j, analysis.Fitted)
	if err != nil {
		return err
	}
	if tabview.IsSlow(e.Cell.Tab) {
		if err := j.SlowDown(); err != nil {
			return err
		}
	}
	ahead := newReporter(j.Ctx, screen, tell)
	tab.panel, err = tabview.Open(tabview.Watched(j.Ctx, ahead.stage), e, e.Cell.Tab, ahead.progress)
	if ahead.stop(); err != nil {
		return err
	}
	tab.html, err = draw(j.Ctx, tab.panel, screen)
	return err
}

func draw(ctx context.Context, panel *tabview.Panel, screen ui.Screen) ([]byte, error) {
	var out bytes.Buffer
	err := tabview.Body(panel, screen).Render(ctx, &out)
	return out.Bytes(), err
}
