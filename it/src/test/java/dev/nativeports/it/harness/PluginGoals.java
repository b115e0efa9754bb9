package dev.nativeports.it.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** What the installed plugin's descriptor offers to users. */
public final class PluginGoals {
    private PluginGoals() {}

    public static List<String> names() throws Exception {
        return lines().stream().filter(line -> !line.contains(" ")).toList();
    }

    /** Each goal, phase, parameter and property, in the form that {@code it/releases/goals.awk} prints. */
    public static List<String> lines() throws Exception {
        List<String> lines = new ArrayList<>();
        for (Node mojo : select(descriptor(), "/plugin/mojos/mojo")) {
            String goal = select(mojo, "goal").get(0).getTextContent();
            lines.add(goal);
            select(mojo, "phase").forEach(phase -> lines.add(goal + " @" + phase.getTextContent()));
            select(mojo, "parameters/parameter[editable='true']/name")
                    .forEach(name -> lines.add(goal + " " + name.getTextContent()));
            select(mojo, "configuration/*[starts-with(., '$')]")
                    .forEach(value -> lines.add(goal + " " + value.getNodeName() + " " + value.getTextContent()));
        }
        return lines;
    }

    private static Node descriptor() throws Exception {
        String file = "dev/nativeports/nativeports-maven-plugin/%1$s/nativeports-maven-plugin-%1$s.jar"
                .formatted(Checkout.PLUGIN_VERSION);
        try (ZipFile jar = new ZipFile(Checkout.LOCAL_REPOSITORY.resolve(file).toFile())) {
            return DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(jar.getInputStream(jar.getEntry("META-INF/maven/plugin.xml")));
        }
    }

    private static List<Node> select(Node from, String path) throws XPathExpressionException {
        NodeList nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, from, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength()).mapToObj(nodes::item).toList();
    }
}
