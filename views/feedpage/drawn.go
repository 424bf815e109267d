package feedpage

import (
	"context"
	"errors"
	"weak"

	"github.com/a-h/templ"
	"github.com/jellydator/ttlcache/v3"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/db/org"
	"tasuki/db/workday"
	"tasuki/views/ui"
)

// A drawing is all that an article's HTML depends on. It is the key of that HTML, which therefore cannot go stale.
type drawing struct {
	article  news.Teaser
	signedIn bool
	language db.Language
	today    workday.Date
	office   weak.Pointer[org.Directory]
}

// drawnArticle is the parts of a Story that are the same for all who have given it the same rating.
type drawnArticle struct{ text, byline, rating templ.Component }

// mostDrawn is the stories that the office's rankings share, and some more, in about 3 MB.
const mostDrawn = news.RankingSize + news.RankingSize/4

var drawnArticles = ttlcache.New(ttlcache.WithCapacity[drawing, drawnArticle](mostDrawn))

// drawArticle draws an article that has just been read from the database, unless it was lately drawn as it is now.
func drawArticle(v *ui.View, a *news.Teaser) (drawnArticle, error) {
	key := drawing{*a, v.By.SignedIn(), v.Language, v.Today, weak.Make(v.Directory)}
	if item := drawnArticles.Get(key); item != nil {
		return item.Value(), nil
	}
	var failures error
	draw := func(part templ.Component) templ.Component {
		html, err := templ.ToGoHTML(context.Background(), part)
		failures = errors.Join(failures, err)
		return templ.Raw(html)
	}
	drawn := drawnArticle{draw(articleText(v, a)), draw(byline(v, a)), draw(Rating(v, a))}
	if failures == nil {
		drawnArticles.Set(key, drawn, ttlcache.NoTTL)
	}
	return drawn, failures
}
