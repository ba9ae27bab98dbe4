<?php
function systemmail($to, $subject, $body) {
    file_put_contents('mail.txt', "$to|$subject|$body\n", FILE_APPEND);
}
