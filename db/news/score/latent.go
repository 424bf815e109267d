package score

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	dimensions      = 64
	minLatentSample = 800 // with fewer articles, words that happen to meet look related
	maxLatentTerms  = 8000
)

// point is a place in the latent space, where texts on one subject lie close even if they share no word.
type point [dimensions]float32

var blas gonum.Implementation

func (p *point) dot(q *point) float32 { return blas.Sdot(dimensions, p[:], 1, q[:], 1) }

func (p *point) add(times float32, q *point) { blas.Saxpy(dimensions, times, q[:], 1, p[:], 1) }

// remove takes out of the point what lies along a direction of unit length.
func (p *point) remove(direction *point) { p.add(-p.dot(direction), direction) }

// unit returns the point's direction. The origin stays as it is.
func (p *point) unit() (direction point) {
	if square := p.dot(p); square > 0 {
		direction.add(1/sqrt(square), p)
	}
	return direction
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// place returns the direction of a text in the latent space.
func (m *Model) place(b bag) point {
	var sum point
	for i, t := range b.terms {
		if int(t) < len(m.axes) {
			sum.add(b.weight(i), &m.axes[t])
		}
	}
	return sum.unit()
}

// fitAxes is latent semantic analysis: it finds the leading singular subspace of the
// article-by-term matrix, over its first terms, by subspace iteration from a seeded start.
func fitAxes(bags []bag, terms int) []point {
	if terms < dimensions {
		return nil
	}
	byArticle, byTerm := mat.NewDense(len(bags), dimensions, nil), mat.NewDense(terms, dimensions, nil)
	random := rand.New(rand.NewPCG(1, 1))
	byArticle.Apply(func(_, _ int, _ float64) float64 { return random.NormFloat64() }, byArticle)
	eachCell := func(visit func(article, term []float64, weight float64)) {
		for row, b := range bags {
			for i, t := range b.terms {
				if int(t) < terms {
					visit(byArticle.RawRowView(row), byTerm.RawRowView(int(t)), float64(b.weight(i)))
				}
			}
		}
	}
	toTerms := func() {
		byTerm.Zero()
		eachCell(func(article, term []float64, weight float64) { floats.AddScaled(term, weight, article) })
	}
	// A small sample's subjects stand out less from chance, and take more rounds, each of which costs less.
	for range max(4, 8000/len(bags)) {
		toTerms()
		byArticle.Zero()
		eachCell(func(article, term []float64, weight float64) { floats.AddScaled(article, weight, term) })
		orthonormalise(byArticle)
	}
	toTerms()
	orthonormalise(byTerm)

	axes := make([]point, terms)
	for t := range axes {
		for d, x := range byTerm.RawRowView(t) {
			axes[t][d] = float32(x)
		}
	}
	return axes
}

// orthonormalise turns the columns into an orthonormal basis of their span, by modified Gram-Schmidt.
// A column that adds nothing, as when the articles are all alike, becomes zero.
func orthonormalise(m *mat.Dense) {
	columns := mat.DenseCopyOf(m.T())
	for i := range dimensions {
		column := columns.RawRowView(i)
		before := floats.Dot(column, column)
		for j := range i {
			earlier := columns.RawRowView(j)
			floats.AddScaled(column, -floats.Dot(column, earlier), earlier)
		}
		if left := floats.Dot(column, column); left > before*1e-18 {
			floats.Scale(1/math.Sqrt(left), column)
		} else {
			clear(column)
		}
	}
	m.Copy(columns.T())
}
