package browsertest

import "testing"

// collisions lists the pairs of texts in a figure that cover one another.
const collisions = `((texts) => texts.flatMap((one, i) => texts.slice(0, i).filter((other) => {
	const [a, b] = [one, other].map((text) => text.getBoundingClientRect());
	const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
	return across > 0 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.25 * a.height;
}).map((other) => one.textContent + ' on ' + other.textContent)))(all($1 + ' text'))`

var windowed = before("Element.prototype.requestFullscreen = undefined")

func sized(width, height int64, mobile bool) func(*tab) {
	return func(b *tab) { b.resize(width, height, mobile) }
}

func TestAnExhibitOpensWithItsFigureInView(t *testing.T) {
	s := serve(t)
	for name, figure := range map[string]string{
		"c-and-gamma": "sweep/tiles", "lift": "lift/space", "disc-and-diamond": "weights/space", "balanced-classes": "roc/curve",
	} {
		b := s.visit(s.root+"gallery/"+name, sized(1366, 768, false))
		b.until("shown($1)?.getBoundingClientRect().bottom <= innerHeight", "svg[data-figure='"+figure+"']")
		b.inSight(".plot", wholly)
	}
}

func TestAnExhibitsSlideHasItsTitleAndLargeLabels(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root+"gallery/lasso-path", sized(1280, 720, false), windowed)
	b.click(action("present"))
	equal(t, "the heading", eval[string](b, "getComputedStyle(shown('.current'), '::before').content"), `"The lasso path"`)
	b.until(`all('svg[data-figure]').length === 3 && all('svg[data-figure] text').every((text) =>
		text.getAttribute('font-size') * text.ownerSVGElement.getScreenCTM().a >= 15)`)
	b.settle()
	equal(t, "labels that collide", asJSON(eval[[]string](b, collisions, "[data-figure='paths/lines']")), "[]")
}

func TestTheWholeROCIsInViewOnALaptop(t *testing.T) {
	b := serve(t).open(bookOf(proseCell, marginCell))
	b.click(tabButton(margin, "crossval"), margin+"label|ROC")
	b.until("shown($1)?.getBoundingClientRect().bottom <= innerHeight", "svg[data-figure='roc/curve']")
	b.inSight(margin+".plot", wholly)
}

func TestALessonIsLegibleOnANarrowPhone(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root+"lessons/bias-and-variance", sized(360, 780, true))
	b.reach(".panes")
	b.until("shown('.pane .plot').clientHeight >= 140")
	b.click(".question label", ".question [type=submit]")
	b.see("#saved|Saved in this browser")
	b.until("shown('#saved').scrollWidth <= shown('#saved').clientWidth && shown('#saved').clientHeight < 44")
}

func TestAPhoneShowsWhatALessonPointsTo(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root+"lessons/primal-and-dual", sized(390, 844, true))
	b.click(slot("alphas") + "[role=tab]")
	b.until("shown($1)?.getBoundingClientRect().right <= innerWidth", slot("alphas")+"th|α")

	b.navigate(s.root + "lessons/learning-by-sgd")
	b.reach(".panel-controls")
	b.see(".panel figure")
	eval[bool](b, "!scrollBy(0, shown('.panel-controls').getBoundingClientRect().top - 60)")
	b.inSight(".panel-controls", wholly)
	b.inSight(".panel figure", wholly)
}

func TestTheFirstSlideOfAClassIsAtFullSize(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root+"lessons/margins-and-slack", windowed)
	b.press(action("start-class"))
	b.see("#class-lobby")
	b.click(action("present"))
	b.see(".current .class-plot svg")
	equal(t, "its scale", eval[string](b, "document.documentElement.style.getPropertyValue('--slide-scale')"), "1")
}
