egress:
  no_address: "“{{.Text}}” is not a web address. Send one such as example.org or https://example.org/page."
  cause:
    timeout: "no answer in time"
    dns: "name not found (DNS)"
    refused: "connection refused"
    tls: "bad certificate or TLS failure"
    redirects: "too many redirects"
    too_large: "the page is larger than 10 MB"
    unreachable: "the connection failed"
    private: "it leads to a private address"
    fake_ip: "its name gives a proxy's fake IP"
    unverified: "I can't look its name up"
    scheme: "it redirects to something other than http or https"
    proxy: "the proxy failed"
    no_network: "I have no route to it"
  cure:
    private: "I stay out of private networks. To let me reach {{.Host}}, the owner can add it to web.allow_hosts and restart Nod."
    fake_ip: "A proxy's fake-IP DNS (Clash, Surge) is probably making {{.Host}} look private. If so, add {{.Range}} to web.allow_hosts and restart Nod."
    unverified: "Without looking {{.Host}} up, I can't tell whether it is private. Check its spelling, or add it to web.allow_hosts to leave it to the proxy."
    scheme: "I only open http and https addresses."
    proxy: "Check that the proxy in HTTPS_PROXY and HTTP_PROXY is running, accepts the login and allows CONNECT."
    no_network: "Check the network of the machine that Nod runs on."
fetch_page:
  label: "Read a web page"
  example: "what does example.org/news say?"
  ask:
    url: "Which page? Send its address."
  not_read: "I couldn't read {{.Page}}: {{.Cause}}."
  not_found: "there is no such page (HTTP {{.Status}})"
  turned_away: "the site wants a login or keeps robots out (HTTP {{.Status}})"
  bad_status: "the site answered with an error (HTTP {{.Status}})"
  not_text: "it is a file ({{.Type}}), and I only read pages, plain text and JSON"
  tangled: "its HTML is nested too deeply"
  empty: "it shows no text, perhaps because it needs JavaScript"
  price_now: "Price now: {{.Price}}"
  in_stock: "In stock"
  out_of_stock: "Out of stock"
  # What shops write. Both languages' lists are used on every page.
  cues:
    price_before: "price|now|only|sale"
    no_price_before: "was|list price|regular price|original price|old price|previous price|previously|originally|rrp|msrp|compare at|save|saving|savings|save up to|you save|discount|coupon|shipping|delivery|postage|tax|vat|over|above|spend|deposit|subtotal|cart|basket"
    no_price_after: "off|shipping|delivery|postage|coupon|discount|gift card|cashback|million|billion|trillion|bn|m|k"
    gone: "out of stock|out-of-stock|sold out|not in stock|no longer in stock|0 in stock|no stock|currently unavailable|temporarily unavailable|no longer available|back in stock soon|in stock soon|when back in stock|when in stock|when it's back in stock|when it is back in stock|notify me when available|email me when available|on backorder"
    there: "in stock|available now|ready to ship"
    neither: "in stock only|if out of stock|if sold out|until sold out|almost sold out|nearly sold out"
    buy: "add to cart|add to basket|add to bag|add to trolley|buy now|buy it now"
  measure:
    text:
      words: "text|wording|content|changes|changed|updated|says|mentions"
      label: "the page's text"
    price:
      words: "price|prices|cost|costs|cheaper|on sale|discount"
      label: "the price"
    in_stock:
      words: "in stock|restock|restocked|restocks|available"
      opposite: "out of stock|sold out|sells out|unavailable"
      label: "it is in stock"
      over: "{{.Subject}} is out of stock again after {{.Duration}}."
