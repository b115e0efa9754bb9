package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterCheckTest {
    private static Xpp3Dom configuration(String xml) throws Exception {
        return Xpp3DomBuilder.build(new StringReader("<configuration>" + xml + "</configuration>"));
    }

    private static void check(Plugin plugin) throws Exception {
        try (Reader descriptor = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            new ParameterCheck(
                            new PluginDescriptorBuilder().build(descriptor), new MavenLog(new SystemStreamLog(), false))
                    .configuration(plugin);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <ports><port minimum='9'>a</port></ports>                   | <port> in the POM has the attribute minimum | write <port><name>…</name><minimum>…</minimum></port>
            <ports optional='true'><port>a</port></ports>               | <ports> in the POM has the attribute optional | remove it
            <ports><port><name>a</name><root os='x'>b</root></port></ports> | <root> in the POM has the attribute os  | remove it
            <registries><registry kind='git'/></registries>             | <registry> in the POM has the attribute kind | <kind>…</kind>
            <ports><port>a</port></ports><ports><port>b</port></ports>  | has <ports> twice | put the items of both into one
            <locked>true</locked><locked>false</locked>                 | has <locked> twice | keep one
            """)
    void whatMavenWouldIgnoreIsRefusedInThePluginAndInAnExecution(String xml, String what, String hint)
            throws Exception {
        Plugin configured = new Plugin();
        configured.setConfiguration(configuration(xml));
        PluginExecution execution = new PluginExecution();
        execution.setConfiguration(configuration(xml));
        Plugin executed = new Plugin();
        executed.addExecution(execution);

        for (Plugin plugin : List.of(configured, executed)) {
            assertThatThrownBy(() -> check(plugin))
                    .hasMessageContainingAll(what, hint)
                    .isInstanceOfSatisfying(
                            PortException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.INVALID_REQUEST));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<ports combine.children='append'><port combine.id='a'>a</port><port>b</port></ports>",
                "<sources combine.self='override'><source>apt</source><source>conda</source></sources>",
                "<cache xml:space='preserve'>a b</cache>"
            })
    void mavensOwnAttributesAndTheItemsOfAListPass(String xml) throws Exception {
        Plugin plugin = new Plugin();
        plugin.setConfiguration(configuration(xml));

        assertThatNoException().isThrownBy(() -> check(plugin));
    }
}
