package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
)

// listFaults is a script that runs every rule that axe-core has on by default, and its rule for the size
// of targets. It would fetch the style sheets again, which the content policy need not allow.
const listFaults = `axe.run({ preload: false, resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })
	.then(({ violations }) => violations.flatMap((rule) => rule.nodes.map((node) =>
		rule.impact + ": " + rule.id + " at " + node.html.slice(0, 200) + "\n" + node.failureSummary)))`

// AccessibilityFaults returns all that axe-core finds wrong with the page as it now is. Without
// axe-core the test is skipped, or fails in CI.
func AccessibilityFaults(tab context.Context, t testing.TB) []string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	axe, err := os.ReadFile(filepath.Join(filepath.Dir(here), "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		playtest.Require(t, fmt.Errorf("run npm install in %s: %w", filepath.Dir(here), err))
	}
	// The content policy does not apply to a debugger's scripts, so the page is tested as it is served.
	loaded, err := chromedp.Run(tab, chromedp.Evaluate[bool](`"axe" in window`))
	playtest.Check(t, err)
	if !loaded {
		playtest.Check(t, chromedp.Do(tab, chromedp.Evaluate[chromedp.Void](string(axe))))
	}
	faults, err := chromedp.Run(tab, chromedp.Evaluate[[]string](listFaults, chromedp.EvalAwaitPromise))
	playtest.Check(t, err)
	return faults
}
