package pure

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/sourcegraph/conc/panics"

	"marginalia/server/internal/web"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// A report is how far a slow tab has come: the share that is done, and the tab as it stands. Readers get each as an
// HTML comment, ahead of the tab itself.
type report struct{ progress, stage string }

// How soon one report may follow another of its kind.
const progressGap, stageGap = 150 * time.Millisecond, 750 * time.Millisecond

// A reporter makes the reports of one tab's work. Stages are drawn once, for the screen that asked first.
type reporter struct {
	ctx    context.Context
	screen ui.Screen
	tell   func(any)

	mutex           sync.Mutex
	last            report
	reported, drawn time.Time
	// early is a stage that came too soon. The timer draws it, since the next may be long in coming.
	early func() *tabview.Panel
	timer *time.Timer
}

func newReporter(ctx context.Context, screen ui.Screen, tell func(any)) *reporter {
	return &reporter{ctx: ctx, screen: screen, tell: tell, reported: time.Now(), drawn: time.Now()}
}

func (r *reporter) progress(done, total int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if time.Since(r.reported) >= progressGap {
		r.reported, r.last.progress = time.Now(), fmt.Sprintf("<!--progress %.2f-->", float64(done)/float64(total))
		r.tell(r.last)
	}
}

func (r *reporter) stage(panel func() *tabview.Panel) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.early = panel; time.Since(r.drawn) >= stageGap {
		r.drawStage()
	} else if r.timer == nil {
		r.timer = time.AfterFunc(stageGap-time.Since(r.drawn), func() {
			r.mutex.Lock()
			defer r.mutex.Unlock()
			// No middleware recovers this goroutine, and a tab can do without a stage.
			if r.timer = nil; r.early != nil {
				_ = panics.Try(r.drawStage)
			}
		})
	}
}

func (r *reporter) drawStage() {
	panel := r.early
	r.early = nil
	if html, err := draw(r.ctx, panel(), r.screen); err == nil {
		// JSON escapes < and >, so nothing in it ends the comment.
		r.drawn, r.last.stage = time.Now(), "<!--stage "+ui.AsJSON(string(html))+"-->"
		r.tell(r.last)
	}
}

// stop returns once no stage is being drawn, or will be.
func (r *reporter) stop() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.early = nil; r.timer != nil {
		r.timer.Stop()
	}
}

// relay passes reports on to one reader, each stage only once.
func relay(stream *web.Stream) func(news any) {
	stage := ""
	return func(news any) {
		r := news.(report)
		comments := r.progress
		if r.stage != stage {
			stage, comments = r.stage, comments+r.stage
		}
		stream.Send([]byte(comments))
	}
}
