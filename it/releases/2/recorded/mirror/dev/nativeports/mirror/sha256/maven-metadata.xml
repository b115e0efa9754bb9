<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>dev.nativeports.mirror</groupId>
  <artifactId>sha256</artifactId>
  <versioning>
    <release>5d8c49872ee2e822e69f70c3ff0df73026598e33d770775cb01515159792c794</release>
    <versions>
      <version>5d8c49872ee2e822e69f70c3ff0df73026598e33d770775cb01515159792c794</version>
    </versions>
    <lastUpdated>20261231172851</lastUpdated>
  </versioning>
</metadata>
