#!/bin/sh
exec "$@" --cfg users_wrapper
