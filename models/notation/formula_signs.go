package notation

import "strings"

// signs has the commands of TeX that stand for a character.
var signs = pairs(`alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ
	lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω
	Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω
	sum Σ prod ∏ int ∫ partial ∂ nabla ∇ infty ∞ ell ℓ top T intercal T prime ′ ast * star * forall ∀ exists ∃
	le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ lt < gt > approx ≈ sim ∼ equiv ≡ propto ∝ ll ≪ gg ≫ perp ⊥
	in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ cap ∩ to → rightarrow → leftarrow ← gets ← mapsto ↦
	Rightarrow ⇒ implies ⇒ Longrightarrow ⇒ Leftrightarrow ⇔ iff ⇔ cdot · times × pm ± mp ∓ odot ⊙ circ ∘ div ÷
	dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ | ‖ Vert ‖ lVert ‖ rVert ‖ vert | lvert | rvert | mid | langle ⟨ rangle ⟩
	lceil ⌈ rceil ⌉ lfloor ⌊ rfloor ⌋ lbrace { rbrace } colon :` +
	" , \u2009 ; \u2005 : \u2005 quad \u2003 qquad \u2003\u2003")

// accents holds combining marks.
var accents = pairs("hat \u0302 widehat \u0302 bar \u0304 overline \u0304 tilde \u0303 widetilde \u0303 " +
	"dot \u0307 vec \u20d7")

var functions = strings.Fields("log ln exp sin cos tan tanh min max arg sup inf lim det dim Pr")

var doubleStruck = pairs("R ℝ N ℕ Z ℤ Q ℚ C ℂ P ℙ")

// unseen lists the commands that change nothing on one line of one font.
var unseen = strings.Fields(`! big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr middle limits nolimits nonumber notag
	displaystyle textstyle scriptstyle mathit mathcal mathsf mathtt mathop boxed underbrace overbrace underline`)

var matrixBrackets = map[string][2]string{
	"matrix": {"[", "]"}, "array": {"[", "]"}, "bmatrix": {"[", "]"}, "pmatrix": {"(", ")"}, "vmatrix": {"|", "|"},
	"cases": {"{", "}"},
}

// pairs reads names and their values in turn.
func pairs(list string) map[string]string {
	table := map[string]string{}
	words := strings.FieldsFunc(list, func(r rune) bool { return r <= ' ' })
	for i := 0; i < len(words); i += 2 {
		table[words[i]] = words[i+1]
	}
	return table
}
