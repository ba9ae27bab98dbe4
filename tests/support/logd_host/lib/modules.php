<?php
// One installed module, whose settings are the account's columns of those names.
function module_addhook($hook) {
    $GLOBALS['host_hooks'][] = $hook;
}

function modulehook($hook, $args) {
    if (in_array($hook, $GLOBALS['host_hooks'])) wuerfelkrieg_dohook($hook, $args);
}

function get_module_setting($name) {
    return $GLOBALS['session']['user'][$name];
}

function appendlink($link, $more) {
    return $link . (strpos($link, '?') ? '&' : '?') . $more;
}

function tlschema() {}

require 'modules/wuerfelkrieg.php';
wuerfelkrieg_install();
