// Package browsertest holds the tests that use the page in Chromium, with real input events.
//
// They need chromium on PATH. Without it they skip, or fail under CI=true. Every test also fails on a
// console error or a request to another host. Set MARGINALIA_SHOTS to a folder to get a screenshot of
// each tab whose test fails.
package browsertest
