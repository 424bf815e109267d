package score

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/gonum"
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
	byArticle, byTerm := make([]point, len(bags)), make([]point, terms)
	random := rand.New(rand.NewPCG(1, 1))
	for row := range byArticle {
		for d := range dimensions {
			byArticle[row][d] = float32(random.NormFloat64())
		}
	}
	eachCell := func(visit func(article, term *point, weight float32)) {
		for row, b := range bags {
			for i, t := range b.terms {
				if int(t) < terms {
					visit(&byArticle[row], &byTerm[t], b.weight(i))
				}
			}
		}
	}
	toTerms := func() {
		clear(byTerm)
		eachCell(func(article, term *point, weight float32) { term.add(weight, article) })
	}
	// A small sample's subjects stand out less from chance, and take more rounds, each of which costs less.
	for range max(4, 8000/len(bags)) {
		toTerms()
		clear(byArticle)
		eachCell(func(article, term *point, weight float32) { article.add(weight, term) })
		orthonormalise(byArticle)
	}
	toTerms()
	orthonormalise(byTerm)
	return byTerm
}

// orthonormalise turns the columns of some rows into an orthonormal basis of their span, by modified Gram-Schmidt.
// A column that adds nothing, as when the articles are all alike, becomes zero.
func orthonormalise(rows []point) {
	const roundingError = 1e-9 // as a share of a column's square length
	n := len(rows)
	var columns [][]float32
	for d := range dimensions {
		column := make([]float32, n)
		for i := range rows {
			column[i] = rows[i][d]
		}
		before := blas.Sdot(n, column, 1, column, 1)
		for _, earlier := range columns {
			blas.Saxpy(n, -blas.Sdot(n, column, 1, earlier, 1), earlier, 1, column, 1)
		}
		if left := blas.Sdot(n, column, 1, column, 1); left > before*roundingError {
			blas.Sscal(n, 1/sqrt(left), column, 1)
		} else {
			clear(column)
		}
		columns = append(columns, column)
		for i := range rows {
			rows[i][d] = column[i]
		}
	}
}
