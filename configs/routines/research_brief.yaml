name: research_brief
description: Research a topic on the web, and write a short brief with numbered sources.
like: search_web
params:
  - {name: request, kind: message, optional: true, help: what to research}
steps:
  - id: wish
    tool: read_topic
    args:
      request: ${request}
  - id: found
    tool: search_web
    quiet: true
    args:
      query: ${wish.data.topic}
  - id: pages
    tool: fetch_page
    each: take(found.data.results ?? [], 4)
    optional: true
    quiet: true
    args:
      url: ${item.url}
  - id: sources
    tool: pick_passages
    args:
      topic: ${wish.data.topic}
      found: ${toJSON(found.data)}
      pages: "${toJSON(map(filter(pages.items, .ok), ({url: .item.url, text: .data.text[:60000]})))}"
  - id: prose
    role: writer
    label: research_brief.writing
    optional: true
    quiet: true
    args:
      task: ${t("research_brief.task", "Topic", wish.data.topic)}
      material: ${sources.data.material}
  - id: brief
    tool: cite_sources
    args:
      sources: ${toJSON(sources.data)}
      prose: "${prose.ok ? prose.text : ''}"
  - id: people
    tool: choose_recipients
    if: wish.data.mail
    after: [brief]
    args:
      to: ${wish.data.to}
  - tool: send_email
    if: people.ok && people.data.to != ""
    args:
      to: ${people.data.to}
      subject: ${t("research_brief.subject", "Topic", wish.data.topic)}
      body: ${brief.text}
  - tool: write_file
    if: wish.data.path
    args:
      path: ${wish.data.path}
      content: ${brief.text}
