package main

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

func TestAFlagSwitchesSparesOff(t *testing.T) {
	for flag, cookies := range map[string]int{"--verbose": 1, "--no-spares": 0} {
		command := program(t, "--addr", "127.0.0.1:0", "--data-dir", t.TempDir(), flag)
		stdout, err := command.StdoutPipe()
		if err != nil || command.Start() != nil {
			t.Fatal("cannot start: ", err)
		}
		t.Cleanup(func() {
			_ = command.Process.Kill() // it may have ended with the test
			_ = command.Wait()
		})
		line, _ := bufio.NewReader(stdout).ReadString('\n') // without it, the request fails
		root := strings.TrimSpace(strings.TrimPrefix(line, "Marginalia is at "))
		response, err := http.Post(root+"ui/spares?root="+root, "", nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := response.Body.Close(); err != nil || len(response.Cookies()) != cookies {
			t.Errorf("with %s the cookies are %v, %v", flag, response.Cookies(), err)
		}
	}
}
