//go:build !js

package pure

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

func TestNothingIsImportedThatABrowserLacks(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, packages)
	}
	unwanted := regexp.MustCompile(`.*(nats-io|esbuild|flock|xdg|os/exec|server/internal/(store|classroom)).*`)
	if found := unwanted.FindAll(packages, -1); found != nil {
		t.Errorf("%s", found)
	}
}
