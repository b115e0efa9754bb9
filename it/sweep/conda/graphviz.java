import static nativeports.graphviz.Graphviz.*;

import java.nio.file.Files;
import java.nio.file.Path;

/** Lays a graph out and draws it. Both are plugins, which are listed in a file that the package's install script writes. */
class Job {
    public static void main(String[] args) throws Exception {
        var context = gvContext();
        var graph = agmemread("digraph { left -> right }");
        Check.equal(0, gvLayout(context, graph, "dot"));
        Check.equal(0, gvRenderFilename(context, graph, "svg", "/tmp/graph.svg"));
        Check.contains(">right</text>", Files.readString(Path.of("/tmp/graph.svg")));
    }
}
