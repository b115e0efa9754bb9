pluginManagement {
    repositories {
        mavenCentral()
        mavenLocal()
    }
    resolutionStrategy.eachPlugin {
        if (requested.id.id == "org.jetbrains.kotlin.jvm") {
            useModule("org.jetbrains.kotlin:kotlin-gradle-plugin:${requested.version}")
        }
    }
}

rootProject.name = "kotlin-app"
