//go:build linux

package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

type object = map[string]any

// engine is a browser that is driven by the W3C's WebDriver protocol.
type engine struct {
	name         string
	tools        []string
	command      []string
	capabilities object
}

var engines = []engine{
	{"Firefox", []string{"geckodriver", "firefox-esr"}, []string{"geckodriver", "--websocket-port=0"},
		object{"moz:firefoxOptions": object{"args": []string{"-headless"}}}},
	{"WebKit", []string{"WebKitWebDriver", "xvfb-run"},
		[]string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1100x24", "WebKitWebDriver"}, object{}},
}

// driven is a window of such a browser.
type driven struct {
	t       *testing.T
	session string
}

func (e engine) start(t *testing.T) driven {
	t.Helper()
	for _, tool := range e.tools {
		if _, err := exec.LookPath(tool); err != nil {
			lacking(t, tool+" is not on PATH; install it to run the core loop in "+e.name)
		}
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	home, err := os.MkdirTemp("", "browser") // t.TempDir would fail on files written as the browser dies
	check(t, err)
	driver := exec.Command(e.command[0], append(e.command[1:], "--port="+strconv.Itoa(free.Addr().(*net.TCPAddr).Port))...)
	driver.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	driver.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that the browser and its display end with it
	check(t, driver.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-driver.Process.Pid, syscall.SIGTERM) // it may be dead already
		_ = driver.Wait()
		_ = os.RemoveAll(home)
	})
	d := driven{t, "http://" + free.Addr().String()}
	d.eventually(func() error { return d.try(http.MethodGet, "/status", nil, nil) })
	var opened struct{ SessionID string }
	check(t, d.try(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": e.capabilities}}, &opened))
	d.session += "/session/" + opened.SessionID
	t.Cleanup(func() { _ = d.try(http.MethodDelete, "", nil, nil) }) // the signal follows in any case
	d.post("/window/rect", object{"width": 1280, "height": 1000})
	return d
}

func (d driven) try(method, path string, parameters object, result any) error {
	var body io.Reader
	if parameters != nil {
		body = strings.NewReader(asJSON(parameters))
	}
	request, err := http.NewRequest(method, d.session+path, body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 3 * patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	} else if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %.400s", path, bytes.TrimSpace(answer))
	}
	return json.Unmarshal(answer, &struct{ Value any }{result})
}

func (d driven) post(path string, parameters object) {
	d.t.Helper()
	check(d.t, d.try(http.MethodPost, path, parameters, nil))
}

func (d driven) eventually(probe func() error) {
	d.t.Helper()
	(&tab{site: &site{t: d.t}}).eventually(probe)
}

// awaited returns the value of a JavaScript expression, once it is truthy. It can use $ and $$, and args.
func awaited[T any](d driven, expression string, args ...any) (value T) {
	d.t.Helper()
	script := `const args = arguments, $$ = (css) => [...document.querySelectorAll(css)], $ = (css) => $$(css)[0];
		return (` + expression + `) || null`
	d.eventually(func() error {
		var answer json.RawMessage
		err := d.try(http.MethodPost, "/execute/sync", object{"script": script, "args": append([]any{}, args...)}, &answer)
		if err != nil {
			return err
		} else if len(answer) == 0 || string(answer) == "null" {
			return fmt.Errorf("never true: %s %.300s", expression, asJSON(args))
		}
		return json.Unmarshal(answer, &value)
	})
	return value
}

func (d driven) until(condition string, args ...any) {
	d.t.Helper()
	awaited[bool](d, "Boolean("+condition+")", args...)
}

// middleOf scrolls to the element that an expression gives, and returns a place in the window.
func (d driven) middleOf(element string, args ...any) xy {
	d.t.Helper()
	return awaited[xy](d, `((element) => {
		element.scrollIntoView({block: 'center'});
		const {x, y, width, height} = element.getBoundingClientRect();
		return width > 0 && {X: x + width / 2, Y: y + height / 2};
	})(`+element+")", args...)
}

// stroke presses the mouse at the first place, and lets go at the last.
func (d driven) stroke(places ...xy) {
	d.t.Helper()
	var steps []object
	for i, at := range places {
		steps = append(steps, object{"type": "pointerMove", "x": int(at.X + 0.5), "y": int(at.Y + 0.5), "duration": 30})
		if i == 0 {
			steps = append(steps, object{"type": "pointerDown", "button": 0})
		}
	}
	steps = append(steps, object{"type": "pointerUp", "button": 0})
	d.post("/actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}})
}
