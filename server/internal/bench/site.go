package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

// site is a fresh server process, so that its peak memory belongs to one measurement.
type site struct {
	program
	url     string
	process *exec.Cmd
	client  *http.Client
}

func (b *bench) withSite(ctx context.Context, use func(*site) error) error {
	folder := filepath.Join(b.scratch, "data"+b.program.name) // an older program cannot read a newer one's classes
	s := &site{
		program: b.program,
		process: exec.CommandContext(ctx, b.program.path, "--addr", "127.0.0.1:0", "--data-dir", folder),
		// The clients share the server's cores, and this unpacks gzip with less work than net/http does.
		client: &http.Client{Transport: gzhttp.Transport(&http.Transport{MaxIdleConnsPerHost: 1000})},
	}
	s.process.Stderr = os.Stderr
	out, err := s.process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := s.process.Start(); err != nil {
		return err
	}
	defer func() { _, _ = s.process.Process.Kill(), s.process.Wait() }()
	greeting, err := bufio.NewReader(out).ReadString('\n')
	if s.url = regexp.MustCompile(`http://\S+`).FindString(greeting); s.url == "" {
		return fmt.Errorf("the server gave no address: %w", err)
	}
	return use(s)
}

type answer struct {
	status int
	body   []byte
	took   time.Duration
}

// post times a request until the last byte of its answer, which comes compressed as it does for a browser.
// Headers are names and values in turn.
func (s *site) post(ctx context.Context, path string, body []byte, headers ...string) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+path, bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	start := time.Now()
	response, err := s.client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, content, time.Since(start)}, err
}

// succeed is post for a request that must not be refused.
func (s *site) succeed(ctx context.Context, path string, body []byte, headers ...string) (answer, error) {
	a, err := s.post(ctx, path, body, headers...)
	if err == nil && a.status != http.StatusOK {
		err = fmt.Errorf("%s answered %d: %s", path, a.status, a.body)
	}
	return a, err
}

// peakMemory is the most that the server has held in RAM, where the system tells.
func (s *site) peakMemory() string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	_, rest, found := strings.Cut(string(status), "VmHWM:")
	if !found {
		return "unknown"
	}
	kibibytes, _ := strconv.Atoi(strings.Fields(rest)[0])
	return fmt.Sprintf("%.0f MB", float64(kibibytes)*1024/1e6)
}

// cpuTime is what the server has used so far, or 0 where the system does not tell.
func (s *site) cpuTime() (used time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.process.Process.Pid)) // the pattern is valid
	for _, name := range threads {
		text, _ := os.ReadFile(name)
		first, _, _ := strings.Cut(string(text), " ")
		nanoseconds, _ := strconv.ParseInt(first, 10, 64)
		used += time.Duration(nanoseconds)
	}
	return used
}

// awaitRest waits until work that was given up has stopped, so that it does not count against the next.
func (s *site) awaitRest() {
	for last := -time.Hour; s.cpuTime()-last > time.Millisecond; time.Sleep(50 * time.Millisecond) {
		last = s.cpuTime()
	}
}
