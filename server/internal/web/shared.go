package web

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/labstack/echo/v4"

	"marginalia/models/reuse"
)

// QuickShared is Quick for an answer that depends on the address and the body alone. Identical requests that are
// under way together share one computation, and one lane.
func (l *Lanes) QuickShared(compute func(*Job) (Answer, error)) echo.HandlerFunc {
	return l.shared((*Job).TryQuickly, compute)
}

// SlowShared is the same for Slow.
func (l *Lanes) SlowShared(compute func(*Job) (Answer, error)) echo.HandlerFunc {
	return l.shared((*Job).runSlowly, compute)
}

func (l *Lanes) shared(run func(*Job, func(*Job) error) error, compute func(*Job) (Answer, error)) echo.HandlerFunc {
	return l.Anytime(Sending(func(j *Job) (Answer, error) {
		apart := j.Apart()
		return reuse.Work[Answer]{
			Key: j.Key(),
			Run: func(ctx context.Context, _ func(any)) (a Answer, err error) {
				own := apart(ctx)
				defer own.Finish()
				err = run(own, func(j *Job) (err error) {
					a, err = compute(j)
					return err
				})
				return a, err
			},
		}.Do(j.Ctx, &l.underWay)
	}))
}

// Key identifies a request by its address and body.
func (j *Job) Key() reuse.Key {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q", j.Request().URL.RequestURI()) // a hash never fails
	hash.Write(j.Body)
	return reuse.Key(hash.Sum(nil))
}

// Apart returns a maker of a job that has this one's request, and may outlive it. That job holds no lane yet, and
// cannot answer.
func (j *Job) Apart() func(context.Context) *Job {
	site, request, path, body, lanes := j.Echo(), j.Request(), j.Path(), j.Body, j.lanes
	return func(ctx context.Context) *Job {
		c := site.NewContext(request, nil)
		c.SetPath(path)
		return &Job{Context: c, Ctx: ctx, Body: body, lanes: lanes}
	}
}
