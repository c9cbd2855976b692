#include "render/graph/internal.h"

static void write_quoted(FILE *out, const char *text)
{
	fputc('"', out);
	for (; *text; text++) {
		if (*text == '"' || *text == '\\')
			fputc('\\', out);
		fputc(*text, out);
	}
	fputc('"', out);
}

bool vit_graph_write_dot(struct vit_graph *graph, FILE *out, struct vit_error *error)
{
	static const char *const styles[] = {
		[EDGE_MUTATION] = "solid",
		[EDGE_READ] = "dashed",
		[EDGE_EXPLICIT] = "dotted",
	};
	if (!vit_graph_compile(graph, error))
		return false;
	if (graph->dirty)
		return fail(error, "the graph is in the middle of an update");

	fputs("digraph frame {\n\tnode [shape=box];\n", out);
	array_for_each (pass, &graph->schedule.passes) {
		fputc('\t', out);
		write_quoted(out, (*pass)->name);
		fputs(";\n", out);
	}
	struct edges edges;
	edges_collect(graph, &edges);
	array_for_each (edge, &edges.list) {
		fputc('\t', out);
		write_quoted(out, edges.passes.items[edge->from]->name);
		fputs(" -> ", out);
		write_quoted(out, edges.passes.items[edge->to]->name);
		fprintf(out, " [style=%s, label=", styles[edge->kind]);
		write_quoted(out, edge->resource ? edge->resource : "after");
		fputs("];\n", out);
	}
	edges_finish(&edges);
	fputs("}\n", out);
	return true;
}
