package dev.nativeports.it.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium from the PATH. It resolves no host name, so it reaches only files. */
public record Browser(ChromeDriver driver) implements AutoCloseable {

    /** Where Chromium or its driver is missing, the test is left out. */
    public static Browser start(Path profile) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium").toFile())
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + profile);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver").toFile())
                .build();
        return new Browser(new ChromeDriver(service, options));
    }

    /** Loads an address afresh, on a screen of that width whose colour scheme is {@code light} or {@code dark}. */
    public void open(String address, int width, String scheme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        driver.get("about:blank");
        driver.get(address);
    }

    /** Saves what the window shows in {@code it/target/screenshots/}. */
    public void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Checkout.ROOT.resolve("it/target/screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static Path program(String name) {
        return Checkout.onPath(name).orElseGet(() -> abort(name + " is not on the PATH"));
    }
}
