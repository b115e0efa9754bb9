package dev.nativeports.mojo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** What Eclipse does with a goal that a POM binds to a phase. With no word on it, it may run it on every save. */
class LifecycleMappingTest {
    private static final String MAPPING = "m2e/lifecycle-mapping-metadata.xml";

    @Test
    void everyGoalIsMappedOnceAndOnlyThoseThatFeedTheCompilerRun() throws XPathExpressionException {
        assertThat(texts(MAPPING, "//goal"))
                .containsExactlyInAnyOrderElementsOf(texts("maven/plugin.xml", "//mojo/goal"));
        assertThat(texts(MAPPING, "//pluginExecution[not(action/ignore)]//goal"))
                .containsExactly("bind", "install");
    }

    private static List<String> texts(String file, String path) throws XPathExpressionException {
        NodeList nodes = (NodeList) XPathFactory.newInstance()
                .newXPath()
                .evaluate(path, new InputSource("target/classes/META-INF/" + file), XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
