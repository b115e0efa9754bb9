package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Browser;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The catalogue of the built-in ports and of one whose every text is markup, in Chromium. */
class CatalogueIT {
    private static final String MARKUP =
            "</pre></span><img src=x onerror=document.title=1><script>document.title=1</script>&amp;";

    private static Browser browser;
    private static String page;
    private static List<String> names;

    @BeforeAll
    static void publish(@TempDir Path folder) throws Exception {
        Project owner = Project.copyOf("../ports", folder.resolve("owner/ports"));
        owner.write("zz-markup/vcpkg.json", """
                {"name": "zz-markup", "version-string": "<b>1", "description": "@ %s", "homepage": "javascript:alert(1)",
                 "supports": "linux & x64", "features": {"f": {"description": "@"}}}
                """.formatted("unbroken".repeat(20)).replace("@", MARKUP))
                .write("zz-markup/portfile.json", """
                {"formatVersion": 1, "minimum": "@", "probe": {"header": "m.h"}, "bindings": {},
                 "eula": {"id": "@", "name": "@", "url": "https://example.invalid/\\"onclick=\\"alert(1)"},
                 "sources": {"apt": [{"packages": ["@"]}], "build": [{"aptSource": "m", "system": "make"}]}}
                """.replace("@", MARKUP))
                .write(
                        "zz-markup/usage",
                        "```java\nimport {{className}};\n@\n```\n\nSee `@` @\n\nIn {{prefix}}.\n".replace("@", MARKUP));
        try (Stream<Path> ports = Files.list(owner.path("."))) {
            names = ports.map(port -> port.getFileName().toString()).sorted().toList();
        }
        Project.copyOf("../registry-index", folder.resolve("owner/registry-index"));
        Project registry = Project.empty(folder.resolve("owner"));
        registry.mvn(
                        "nativeports:add-version",
                        "nativeports:publish",
                        "-Dnativeports.format",
                        "-Dnativeports.dryRun",
                        "-Dnativeports.coordinates=example:ports:1")
                .succeeds();
        page = registry.path("target/nativeports/catalogue/index.html").toUri().toString();
        browser = Browser.start(folder.resolve("profile"));
    }

    @AfterAll
    static void quit() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void aPortShowsItsExampleAndWhichSourcesServeWhichPlatform() throws Exception {
        browser.open(page, 1280, "light");
        assertThat(texts("h2")).containsExactlyInAnyOrderElementsOf(names);
        assertThat(texts("#port-zlib .cells span"))
                .containsExactly("conda, apt, build", "conda, apt, build", "build", "conda", "conda", "conda");
        assertThat(texts("#port-nccl .cells span")).containsExactly("conda", "system", "system", "–", "–", "–");
        assertThat(texts(".example")).isEmpty();

        element("#port-nccl summary").click();

        assertThat(Files.readString(Checkout.ROOT.resolve("ports/nccl/usage")))
                .contains("```java\n" + element("#port-nccl .example").getText() + "\n```");
        assertThat(texts("#port-nccl tr"))
                .anyMatch(row -> row.startsWith("x64-linux system, conda nccl 2."))
                .contains("x64-osx not supported");
        assertThat(element("#port-nccl .pom").getText())
                .contains("<port>nccl</port>", "<packages>cuda,nccl</packages>");
    }

    @Test
    void theSearchPutsNamesFirstAndThePlatformNarrowsIt() {
        browser.open(page + "?q=CUDA", 1280, "light");
        assertThat(texts("h2")).startsWith("cuda").contains("nccl").doesNotContain("zlib");

        element("#platform").sendKeys("x64-windows");
        assertThat(texts("h2")).contains("cuda").doesNotContain("nccl");

        element("#search").sendKeys(" nothing-like-it");
        assertThat(element("#status").getText()).isEqualTo("Showing 0 of " + names.size() + ". No port matches.");
    }

    @Test
    void theOnlyResultIsOpenUntilTheSearchChanges() {
        browser.open(page, 1280, "light");
        element("#search").sendKeys("zz-markup");
        assertThat(texts("[open] h2")).containsExactly("zz-markup");

        press(Keys.ESCAPE);
        assertThat(texts("h2")).hasSameSizeAs(names);
        assertThat(texts("[open] h2")).isEmpty();
    }

    @Test
    void theKeyboardReachesEverything() {
        browser.open(page + "#port-zlib", 1280, "light");
        assertThat(focused()).startsWith("zlib");

        press("/", "nccl", Keys.ENTER);
        assertThat(focused()).startsWith("nccl");
        assertThat(texts("[open] h2")).containsExactly("nccl");

        press(Keys.TAB);
        assertThat(focused()).isEqualTo("cuda");
        press(Keys.ENTER);
        assertThat(focused()).startsWith("cuda ");
        assertThat(texts("[open] h2")).contains("cuda");

        List<String> shown = texts("h2");
        press("/", Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_UP);
        assertThat(focused()).startsWith(shown.get(1));
        assertThat(script("""
                const box = document.activeElement.getBoundingClientRect();
                return box.top >= document.querySelector("form").getBoundingClientRect().bottom && box.bottom <= innerHeight;
                """))
                .as("the focused port is in view, below the search")
                .isEqualTo(true);
    }

    @Test
    void aPortsTextStaysText() {
        browser.open(page + "#port-zz-markup", 1280, "light");

        assertThat(browser.driver().getTitle()).isEqualTo("Ports in example:ports:1");
        assertThat(browser.driver()
                        .findElements(By.cssSelector("main img, main script, [onclick], [href^=javascript]")))
                .isEmpty();
        assertThat(element("#port-zz-markup .words").getText()).startsWith(MARKUP);
        assertThat(element("#port-zz-markup .example").getText())
                .isEqualTo("import nativeports.zz_markup.ZzMarkup;\n" + MARKUP);
        assertThat(texts("#port-zz-markup p")).containsExactly("See " + MARKUP + " " + MARKUP);
        assertThat(texts("#port-zz-markup td"))
                .contains(
                        "system, apt " + MARKUP + ", build of the source package m",
                        "system, build of the source package m");
        assertThat(script("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @ParameterizedTest
    @CsvSource({"1280, light", "1000, dark", "320, light", "390, dark"})
    void itFitsTheScreenAndItsTextStandsOut(int width, String scheme) throws Exception {
        browser.open(page, width, scheme);
        browser.screenshot("catalogue-" + width + "-" + scheme);
        browser.open(page + "#port-cuda", width, scheme);
        browser.screenshot("catalogue-" + width + "-" + scheme + "-port");

        Map<?, ?> measured = (Map<?, ?>) script("""
                document.querySelectorAll("details").forEach(details => details.open = true);
                const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
                    .map(part => part <= .04045 ? part / 12.92 : ((part + .055) / 1.055) ** 2.4)
                    .reduce((sum, part, i) => sum + part * [.2126, .7152, .0722][i], .05);
                const paper = element => getComputedStyle(element).backgroundColor.startsWith("rgba")
                    ? paper(element.parentElement) : light(getComputedStyle(element).backgroundColor);
                const ratios = Array.from(document.querySelectorAll("body *"), element => light(getComputedStyle(element).color) / paper(element));
                return {
                  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
                  contrast: Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio))),
                  dark: paper(document.body) < .5
                };
                """);

        assertThat(measured.get("overflow")).isEqualTo(0L);
        assertThat(((Number) measured.get("contrast")).doubleValue())
                .as("WCAG's contrast")
                .isGreaterThan(4.5);
        assertThat(measured.get("dark")).isEqualTo(scheme.equals("dark"));
    }

    /** The texts of those elements that can be seen. */
    private static List<String> texts(String selector) {
        List<?> texts = (List<?>) browser.driver().executeScript("""
                return Array.from(document.querySelectorAll(arguments[0])).filter(one => one.checkVisibility())
                    .map(one => one.innerText.replace(/\\s+/g, " ").trim());
                """, selector);
        return texts.stream().map(String::valueOf).toList();
    }

    private static WebElement element(String selector) {
        return browser.driver().findElement(By.cssSelector(selector));
    }

    private static Object script(String code) {
        return browser.driver().executeScript(code);
    }

    private static String focused() {
        return browser.driver().switchTo().activeElement().getText();
    }

    private static void press(CharSequence... keys) {
        new Actions(browser.driver()).sendKeys(keys).perform();
    }
}
