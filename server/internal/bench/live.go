package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"net/http"
	"slices"
	"sync"
	"time"

	"marginalia/models/notebook"
)

const (
	classSize = 500
	keyHeader = "X-Class-Key"
	// The teacher's page sends a drag, and asks for a board, at these intervals.
	dragInterval, boardInterval = 125 * time.Millisecond, 120 * time.Millisecond
)

// attendee is a teacher's or a student's page.
type attendee struct {
	*site
	room, key string

	mutex sync.Mutex
	// awaited is looked for in each event, and arrivals gets the time of the first that holds it.
	awaited  []byte
	arrivals chan<- time.Time
	// pictures has a hash of each frame of a drag.
	pictures []uint64
}

var pictureSeed = maphash.MakeSeed()

func (a *attendee) say(ctx context.Context, route string, message any) (answer, error) {
	return a.succeed(ctx, a.room+route, encode(message), keyHeader, a.key)
}

// listen returns once the stream is open, and reads it until ctx ends.
func (a *attendee) listen(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url+a.room+"/events", nil)
	if err != nil {
		return err
	}
	request.Header.Set(keyHeader, a.key)
	response, err := a.client.Do(request) //nolint:bodyclose // the goroutine closes it
	if err != nil {
		return err
	}
	go func() {
		defer response.Body.Close()
		events := bufio.NewScanner(response.Body)
		for events.Buffer(nil, 1<<20); events.Scan(); {
			a.hear(events.Bytes())
		}
	}()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the stream answered %s", response.Status)
	}
	return nil
}

func (a *attendee) hear(event []byte) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.awaited != nil && bytes.Contains(event, a.awaited) {
		a.arrivals <- time.Now()
		a.awaited = nil
	}
	if bytes.HasPrefix(event, []byte(`data: {"drag":{`)) {
		a.pictures = append(a.pictures, maphash.Bytes(pictureSeed, event))
	}
}

type liveClass struct {
	book     notebook.Notebook
	teacher  *attendee
	students []*attendee
}

// liveClass measures a room of listeners on phones: a change of slide, a poll and a drag.
func (b *bench) liveClass(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
	defer stop()
	return b.withSite(ctx, func(s *site) error {
		c := liveClass{book: toDrag(moonData(60, 1), 1)}
		c.book.Version = s.format()
		poll := notebook.Cell{ID: "poll", Type: notebook.Question, Choices: []string{"Yes", "No"}}
		c.book.Cells = append(c.book.Cells, poll)
		if err := c.gather(ctx, s); err != nil {
			return err
		}
		for _, measure := range []func(context.Context) error{c.turnSlides, c.poll, c.drag} {
			if err := measure(ctx); err != nil {
				return err
			}
		}
		fmt.Println("peak", s.peakMemory())
		return nil
	})
}

func (c *liveClass) gather(ctx context.Context, s *site) error {
	c.teacher = &attendee{site: s, room: "ui/class", key: rand.Text() + rand.Text()}
	var opening struct{ Code string }
	started, err := c.teacher.say(ctx, "", map[string]any{"notebook": c.book})
	if err := errors.Join(err, json.Unmarshal(started.body, &opening)); err != nil {
		return err
	}
	c.teacher.room += "/" + opening.Code
	for range classSize {
		student := &attendee{site: s, room: c.teacher.room, key: rand.Text() + rand.Text()}
		if _, err := student.say(ctx, "/join", nil); err != nil {
			return err
		}
		if err := student.listen(ctx); err != nil {
			return err
		}
		c.students = append(c.students, student)
	}
	return c.teacher.listen(ctx)
}

// turnSlides times each change of slide from the teacher's post until a listener has the slide's picture.
func (c *liveClass) turnSlides(ctx context.Context) error {
	var times []time.Duration
	route := "/decide"
	if c.teacher.format() == 2 {
		route = "/steer"
	}
	for turn := range 20 {
		time.Sleep(300 * time.Millisecond) // the room gathers a burst of news, such as the joining, into one event
		id, arrivals := c.book.Cells[(turn+1)%2].ID, make(chan time.Time, classSize)
		for _, student := range c.students {
			student.mutex.Lock()
			student.awaited, student.arrivals = []byte(`"frame/`+id), arrivals
			student.mutex.Unlock()
		}
		start := time.Now()
		if _, err := c.teacher.say(ctx, route, map[string]any{"slide": []string{id}}); err != nil {
			return err
		}
		for range classSize {
			select {
			case arrived := <-arrivals:
				times = append(times, arrived.Sub(start))
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	fmt.Printf("%d listeners, 20 slides: median %.0f ms, 95%% within %.0f ms, slowest %.0f ms\n",
		classSize, quantile(times, 0.5), quantile(times, 0.95), quantile(times, 1))
	return nil
}

// poll spreads the answers over five seconds, and times the teacher's board from when the last was due.
func (c *liveClass) poll(ctx context.Context) error {
	const span = 5 * time.Second
	start, failures := time.Now(), make(chan error, classSize)
	for i, student := range c.students {
		time.AfterFunc(span*time.Duration(i+1)/classSize, func() {
			if _, err := student.say(ctx, "/work", map[string]any{"cell": "poll", "guess": "No"}); err != nil {
				failures <- err
			}
		})
	}
	for tick := time.Tick(boardInterval); len(failures) == 0; <-tick {
		board, err := c.teacher.say(ctx, "/board", map[string]any{"cell": "poll"})
		if err != nil {
			return err
		}
		if bytes.Contains(board.body, fmt.Appendf(nil, `data-answered="%d"`, classSize)) {
			fmt.Printf("%d answers in %v: all on the teacher's board %d ms later\n",
				classSize, span, (time.Since(start) - span).Milliseconds())
			return nil
		}
	}
	return <-failures
}

func (c *liveClass) drag(ctx context.Context) error {
	span, sent := dragTime, 0
	for start, tick := time.Now(), time.Tick(dragInterval); time.Since(start) < span; <-tick {
		c.book.Data["points"].Points[0].X += 0.02
		if _, err := c.teacher.say(ctx, "/drag", map[string]any{"cell": c.book.Cells[0], "data": c.book.Data}); err != nil {
			return err
		}
		sent++
	}
	var counts []int
	distinct := map[uint64]bool{}
	for _, student := range c.students {
		student.mutex.Lock()
		counts = append(counts, len(student.pictures))
		for _, picture := range student.pictures {
			distinct[picture] = true
		}
		student.mutex.Unlock()
	}
	slices.Sort(counts)
	fmt.Printf("a drag of %d steps: median %.1f updates a second, fewest %.1f; %d different pictures in all\n",
		sent, float64(counts[classSize/2])/span.Seconds(), float64(counts[0])/span.Seconds(), len(distinct))
	return nil
}
