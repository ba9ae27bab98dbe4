<?php
function debuglog($message) {
    file_put_contents('debuglog.txt', "$message\n", FILE_APPEND);
}
